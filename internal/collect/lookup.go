package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// directory has the objects of one kind in one scope, by name.
type directory map[string][]match

func (r *run) selectNamed() (chosen []match, err error) {
	for _, argument := range r.withKindApplied(r.selection.Names) {
		found, err := r.resolve(argument)
		if err != nil && (!r.selection.SkipMissing || !errors.Is(err, source.ErrNotFound)) {
			return nil, err
		}
		chosen = append(chosen, found...)
	}
	return chosen, nil
}

// withKindApplied turns KIND NAME... into KIND/NAME..., unless the first word is itself something's name.
func (r *run) withKindApplied(names []string) (arguments []string) {
	first, scope := names[0], r.selection.Namespace
	if len(names) < 2 || strings.Contains(first, "/") {
		return names
	}
	if named, _ := r.directory("", scope); len(named[first]) > 0 {
		return names
	}
	if !r.isIndexed(first, scope) && source.KindsSpelled(first) == nil {
		if kinds, _ := source.Discover(r.reads.Context, r.Management, first); kinds == nil {
			return names
		}
	}
	for _, name := range names[1:] {
		arguments = append(arguments, strings.ToUpper(first[:1])+first[1:]+"/"+name)
	}
	return arguments
}

// isIndexed reports whether the word is an indexed kind, or that of an app in the scope.
func (r *run) isIndexed(word, scope string) bool {
	apps, _ := r.directory(word, scope)
	return word != "" && (indexedKind(word).Name != "" || cozystack.TenantApp.IsSpelled(word) || len(apps) > 0)
}

// resolve returns what one argument selects. The indexes come first, since they cost no request.
func (r *run) resolve(argument string) ([]match, error) {
	readings := readingsOf(argument)
	for _, as := range readings {
		named, _ := r.directory(as.kind, r.selection.scopeOf(as))
		var distinct []string
		visited := map[*entry]bool{}
		for _, found := range named[as.name] {
			if len(appendUnvisited(nil, visited, found.entry)) > 0 {
				distinct = append(distinct, found.path)
			}
		}
		switch found := named[as.name]; {
		case len(distinct) > 1:
			return nil, fmt.Errorf("%q is ambiguous: it matches %s; give one of those, or hr/NAME with -n",
				argument, facts.FewOf(distinct))
		case len(distinct) == 1 && cozystack.TenantApp.IsSpelled(as.kind):
			tenant := found[0].entry.Ref
			within, err := r.selectAll(cozystack.NamespaceOfTenant(tenant.Namespace, tenant.Name))
			r.noteUnread("the releases of "+argument, err)
			return append(found[:1:1], within...), nil
		case len(distinct) == 1:
			return found[:1], nil
		}
	}
	return r.resolveUnindexed(readings)
}

func (r *run) resolveUnindexed(readings []reading) ([]match, error) {
	as := readings[len(readings)-1]
	scope := r.selection.scopeOf(as)
	switch kind := indexedKind(as.kind); {
	case kind == source.Package || kind == source.Kustomization:
		r.namedParents = append(r.namedParents, read.Ref(kind, scope, as.name))
		return nil, nil
	case source.Node.IsSpelled(as.kind):
		return r.selectOnNode(as.name)
	case source.Namespace.IsSpelled(as.kind):
		if err := r.checkNamespace(as.name); errors.Is(err, source.ErrNotFound) {
			return nil, err
		}
		return r.selectAll(as.name)
	case cozystack.TenantApp.IsSpelled(as.kind):
		// A tenant's namespace can outlive its release.
		if namespace := cozystack.NamespaceOfTenant(scope, as.name); r.checkNamespace(namespace) == nil {
			return r.selectAll(namespace)
		}
	}
	// A server that has just failed to answer is asked no more.
	var objectErr error
	err := r.index.releasesErr(scope)
	answers := err == nil || errors.Is(err, source.ErrForbidden) || errors.Is(err, source.ErrNotSaved)
	if as.kind != "" && answers {
		object, err := r.findObject(as)
		if object != nil {
			return r.selectOwner(object)
		}
		objectErr = err
	}
	if !r.isIndexed(as.kind, scope) {
		if objectErr != nil {
			return nil, objectErr
		}
		as, scope = readings[0], r.selection.scopeOf(readings[0])
	}
	named, err := r.directory(as.kind, scope)
	if errors.Is(err, source.ErrNotSaved) && as.kind == "" && as.namespace != "" {
		return nil, fmt.Errorf("%w, and neither is a kind of that name", err)
	}
	if err != nil {
		return nil, err
	}
	what := indexedKind(as.kind).Name
	if as.kind == "" || what == source.HelmRelease.Name {
		what = "HelmRelease or app"
	}
	return nil, r.notFound(cmp.Or(what, fmt.Sprintf("app of kind %q named", as.kind)), as.name, scope, named)
}

func (r *run) checkNamespace(name string) error {
	if name == "" || len(r.index.releases.Found(name)) > 0 {
		return nil
	}
	return CheckNamespace(r.reads.Context, r.Management, name)
}

// CheckNamespace returns nil if the namespace exists. Only source.ErrNotFound shows that it does not.
func CheckNamespace(ctx context.Context, management source.Reader, name string) error {
	_, err := management.Get(ctx, source.Namespace, "", name)
	if errors.Is(err, source.ErrNotFound) {
		return source.Because(err, "namespace "+name+" does not exist")
	}
	return err
}

// notFound returns an error that matches source.ErrNotFound.
func (r *run) notFound(what, name, scope string, others directory) error {
	message := fmt.Sprintf("%s %q not found in any namespace", what, name)
	if scope != "" {
		message = fmt.Sprintf("%s %q not found in namespace %s; -A searches every namespace", what, name, scope)
	}
	if meant := Nearest(name, slices.Sorted(maps.Keys(others))); meant != "" {
		message += fmt.Sprintf(". Did you mean %q?", meant)
	}
	if err := r.checkNamespace(scope); errors.Is(err, source.ErrNotFound) {
		return fmt.Errorf("%w: %s", err, message)
	}
	return source.Because(source.ErrNotFound, message)
}

func ambiguous(name string, namespaces int) error {
	return fmt.Errorf("%q is ambiguous: %d namespaces have one of that name; give one with -n", name, namespaces)
}

// directory is empty if a list failed, since part of one cannot show that a name is unique or absent.
func (r *run) directory(kind, scope string) (directory, error) {
	return read.Remember(&r.directories, kind+"/"+scope, func() (directory, error) {
		if err := r.index.releasesErr(scope); err != nil && !r.index.hasAllThatWasSaved(scope) {
			return nil, &ListError{err}
		}
		if indexed := indexedKind(kind); indexed.Group == source.Cluster.Group {
			return r.clusterAPIDirectory(indexed, scope)
		}
		return r.releaseDirectory(kind, scope), nil
	})
}

func (r *run) releaseDirectory(kind, scope string) directory {
	named, onlyReleases := directory{}, source.HelmRelease.IsSpelled(kind)
	for _, release := range r.index.releases.All(scope) {
		var names []string
		switch app := cozystack.AppKind(release.Labels); {
		case onlyReleases:
			names = []string{release.Ref.Name}
		case kind == "" || app.Name != "" && app.IsSpelled(kind):
			names = slices.Compact([]string{release.Ref.Name, cmp.Or(cozystack.AppOf(release), release.Ref.Name)})
		}
		for _, name := range names {
			named[name] = append(named[name], match{r.entryOf(release), release.Ref.Path(), release.Labels})
		}
	}
	if kind == "" {
		clusters, _ := r.clusterAPIDirectory(source.Cluster, scope)
		maps.Copy(clusters, named)
		return clusters
	}
	return named
}

func (r *run) clusterAPIDirectory(kind source.Kind, scope string) (directory, error) {
	named := directory{}
	add := func(object facts.Ref, cluster string) {
		if e := r.entryOfCluster(read.Ref(source.Cluster, object.Namespace, cluster)); e != nil {
			path := strings.ToLower(kind.Name) + "/" + object.Path()
			named[object.Name] = append(named[object.Name], match{e, path, e.labels()})
		}
	}
	err := r.index.Clusters.Of(scope).Err
	switch kind {
	case source.Cluster:
		for _, cluster := range r.index.Clusters.All(scope) {
			add(cluster.Ref, cluster.Ref.Name)
		}
	case source.MachineDeployment:
		for _, deployment := range r.index.Deployments.All(scope) {
			add(deployment.Ref, deployment.ClusterName)
		}
		err = cmp.Or(err, r.index.Deployments.Of(scope).Err)
	case source.MachinePool:
		for _, pool := range r.index.MachinePools.All(scope) {
			add(pool.Ref, pool.ClusterName)
		}
		err = cmp.Or(err, r.index.MachinePools.Of(scope).Err)
	case source.Machine:
		for _, machine := range r.index.Machines.All(scope) {
			add(machine.Ref, machine.ClusterName)
		}
		err = cmp.Or(err, r.index.Machines.Of(scope).Err)
	}
	if err != nil {
		err = fmt.Errorf("cannot list %ss: %w", kind.Name, err)
	}
	return named, err
}

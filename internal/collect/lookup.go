package collect

import (
	"cmp"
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

// notFoundError is a name that matches nothing in lists that are complete.
type notFoundError struct{ error }

func (r *run) selectNamed(selection Selection) (chosen []match, err error) {
	for _, argument := range selection.Names {
		found, err := r.resolve(argument, selection)
		_, missing := errors.AsType[notFoundError](err)
		readings := readingsOf(argument)
		switch kind := builtInKind(readings[len(readings)-1].kind); {
		case err == nil:
			chosen = append(chosen, found)
		case kind == kindPackage || kind == kindKustomization:
		case !missing || !selection.SkipMissing:
			return nil, err
		}
	}
	return chosen, nil
}

// withKindApplied turns KIND NAME... into KIND/NAME..., unless the first word is itself something's name.
func (r *run) withKindApplied(selection Selection) []string {
	if len(selection.Names) < 2 {
		return selection.Names
	}
	first, rest := selection.Names[0], selection.Names[1:]
	if strings.Contains(first, "/") {
		return selection.Names
	}
	if named, _ := r.directory("", selection.Namespace); len(named[first]) > 0 || !r.isKind(first, selection.Namespace) {
		return selection.Names
	}
	var arguments []string
	for _, name := range rest {
		arguments = append(arguments, strings.ToUpper(first[:1])+first[1:]+"/"+name)
	}
	return arguments
}

func (r *run) isKind(word, scope string) bool {
	apps, _ := r.directory(word, scope)
	return word != "" && (builtInKind(word) != "" || len(apps) > 0)
}

func (r *run) resolve(argument string, selection Selection) (match, error) {
	readings := readingsOf(argument)
	scopeOf := func(as reading) string {
		if as.kind == "" || selection.Namespace == "" {
			return cmp.Or(as.namespace, selection.Namespace)
		}
		return cmp.Or(as.namespace, selection.Home, selection.Namespace)
	}
	var unread error
	for _, as := range readings {
		named, err := r.directory(as.kind, scopeOf(as))
		matches := named[as.name]
		var distinct []string
		visited := map[*entry]bool{}
		for _, found := range matches {
			if len(appendUnvisited(nil, visited, found.entry)) > 0 {
				distinct = append(distinct, found.path)
			}
		}
		switch {
		case len(distinct) == 1:
			return matches[0], nil
		case len(distinct) > 1:
			return match{}, fmt.Errorf("%q is ambiguous: it matches %s; give one of those, or hr/NAME with -n", argument, someOf(distinct))
		case err != nil && as == r.likeliest(readings, scopeOf):
			unread = err
		}
	}
	if unread != nil {
		return match{}, unread
	}
	as := r.likeliest(readings, scopeOf)
	return match{}, r.notFound(as, scopeOf(as))
}

// likeliest is the reading that an error speaks of.
func (r *run) likeliest(readings []reading, scopeOf func(reading) string) reading {
	if last := readings[len(readings)-1]; r.isKind(last.kind, scopeOf(last)) {
		return last
	}
	return readings[0]
}

var kindNames = map[string]string{
	kindCluster: source.Cluster.Name, kindMachineDeployment: source.MachineDeployment.Name,
	kindMachinePool: source.MachinePool.Name, kindMachine: source.Machine.Name,
}

func (r *run) notFound(as reading, scope string) error {
	what := cmp.Or(kindNames[builtInKind(as.kind)], "HelmRelease or app")
	if as.kind != "" && builtInKind(as.kind) == "" {
		what = fmt.Sprintf("app of kind %q named", as.kind)
	}
	message := fmt.Sprintf("%s %q not found in any namespace", what, as.name)
	if scope != "" {
		message = fmt.Sprintf("%s %q not found in namespace %s; -A searches every namespace", what, as.name, scope)
	}
	named, _ := r.directory(as.kind, scope)
	if meant := nearest(as.name, slices.Sorted(maps.Keys(named))); meant != "" {
		message += fmt.Sprintf(". Did you mean %q?", meant)
	}
	return notFoundError{errors.New(message)}
}

// directory is empty if a list failed, since part of one cannot show that a name is unique or absent.
func (r *run) directory(kind, scope string) (directory, error) {
	return read.Remember(&r.directories, kind+"/"+scope, func() (directory, error) {
		if err := r.index.releasesErr(scope); err != nil && !r.index.hasAllThatWasSaved(scope) {
			return nil, &ListError{err}
		}
		switch builtIn := builtInKind(kind); builtIn {
		case "", kindRelease:
			return r.releaseDirectory(kind, scope), nil
		default:
			return r.clusterAPIDirectory(builtIn, scope)
		}
	})
}

func (r *run) releaseDirectory(kind, scope string) directory {
	named := directory{}
	for release := range r.index.releases.All(scope) {
		var names []string
		switch app := cozystack.AppOf(release); {
		case builtInKind(kind) == kindRelease:
			names = []string{release.Ref.Name}
		case kind == "" || isSpelling(kind, cozystack.AppKindOf(release)):
			names = slices.Compact([]string{release.Ref.Name, cmp.Or(app, release.Ref.Name)})
		}
		for _, name := range names {
			named[name] = append(named[name], match{r.entryOf(release), release.Ref.Path(), release.Labels})
		}
	}
	if kind == "" {
		clusters, _ := r.clusterAPIDirectory(kindCluster, scope)
		maps.Copy(clusters, named)
		return clusters
	}
	return named
}

func (r *run) clusterAPIDirectory(kind, scope string) (directory, error) {
	named := directory{}
	add := func(object facts.Ref, cluster string) {
		if e := r.entryOfCluster(read.RefIn(facts.Management, source.Cluster, object.Namespace, cluster)); e != nil {
			named[object.Name] = append(named[object.Name], match{e, kind + "/" + object.Path(), e.labels()})
		}
	}
	err := r.index.clusters.Of(scope).Err
	switch kind {
	case kindCluster:
		for cluster := range r.index.clusters.All(scope) {
			add(cluster.Ref, cluster.Ref.Name)
		}
	case kindMachineDeployment:
		for deployment := range r.index.deployments.All(scope) {
			add(deployment.Ref, deployment.ClusterName)
		}
		err = cmp.Or(err, r.index.deployments.Of(scope).Err)
	case kindMachinePool:
		for pool := range r.index.machinePools.All(scope) {
			add(pool.Ref, pool.ClusterName)
		}
		err = cmp.Or(err, r.index.machinePools.Of(scope).Err)
	case kindMachine:
		for machine := range r.index.machines.All(scope) {
			add(machine.Ref, machine.ClusterName)
		}
		err = cmp.Or(err, r.index.machines.Of(scope).Err)
	}
	if err != nil {
		err = fmt.Errorf("cannot list %ss: %w", kindNames[kind], err)
	}
	return named, err
}

package saved

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cozy-diagnose/internal/source"
)

// chooseGroups returns the groups that hold the cluster in that role, and the names of the others.
func chooseGroups(role Role, groups []*fileGroup) (chosen []*fileGroup, setAside []string, err error) {
	if len(groups) == 1 {
		return groups, groups[0].setAsideTenantFiles(role), nil
	}
	var all, tenants []string
	for _, g := range groups {
		name := printable(g.name)
		all = append(all, name)
		isTenant := g.isTenant() || g.layout == nil && role == Tenant
		if isTenant && g.layout != nil {
			tenants = append(tenants, name)
		}
		if isTenant == (role == Tenant) {
			chosen = append(chosen, g)
		} else {
			setAside = append(setAside, name)
		}
	}
	switch {
	case len(chosen) == 0:
		err = fmt.Errorf("none of the clusters in the input looks like %s: %s; unpack it, and give the folder of one", role, strings.Join(all, ", "))
	case role == Tenant && len(tenants) > 1:
		err = errors.New("the input holds several tenants: " + strings.Join(tenants, ", ") + "; unpack it, and give the folder of one")
	}
	return chosen, setAside, err
}

func (g *fileGroup) isTenant() bool {
	if g.layout == nil || slices.ContainsFunc(g.objects, func(o *object) bool { return managementSign(o) != "" }) {
		return false
	}
	folder := g.name[strings.LastIndexAny(g.name, `/\:`)+1:]
	// A tenant may run a Flux of its own, so HelmReleases prove nothing.
	return strings.Contains(folder, "tenant") || slices.ContainsFunc(g.objects, func(o *object) bool {
		return isKubeadmBinding(o) || clusterOfNode(o) != ""
	})
}

// setAsideTenantFiles takes a tenant's own files out of a folder that also has the management cluster's.
func (g *fileGroup) setAsideTenantFiles(role Role) []string {
	if role == Tenant || g.layout != nil {
		return nil
	}
	clusters, hasEntry := map[string]bool{}, map[string]bool{}
	for _, o := range g.objects {
		if o.is(source.Cluster) {
			clusters[o.name] = true
		}
		hasEntry[o.file] = hasEntry[o.file] || o.isEntry()
	}
	if len(clusters) == 0 {
		return nil
	}
	tenants := map[string]bool{}
	for _, o := range g.objects {
		if !hasEntry[o.file] && (isKubeadmBinding(o) || clusters[clusterOfNode(o)]) {
			tenants[printable(o.file)] = true
		}
	}
	g.objects = slices.DeleteFunc(g.objects, func(o *object) bool { return tenants[printable(o.file)] })
	return slices.Sorted(maps.Keys(tenants))
}

// checkOneCluster refuses input from two clusters, since one's objects would hide the other's of the same name.
func checkOneCluster(groups []*fileGroup) error {
	// A nested bundle was saved with the one around it.
	var outer []*fileGroup
	for _, g := range groups {
		if !slices.ContainsFunc(outer, g.isWithin) {
			outer = append(outer, g)
		}
	}
	for i, g := range outer {
		for _, other := range outer[:i] {
			if other.layout != nil && (g.layout == other.layout || !g.sharesAnObject(other)) {
				return fmt.Errorf("the input holds two bundles, which may be of different clusters: %s and %s; "+
					"give one at a time", printable(other.name), printable(g.name))
			}
		}
	}
	first := map[identity]*object{}
	for _, g := range outer {
		for _, o := range g.objects {
			if o.uid == "" || !o.isEntry() && !o.is(source.Namespace) {
				continue
			}
			if known := first[o.identity]; known != nil && known.uid != o.uid && known.file != o.file {
				return fmt.Errorf("%s and %s look like different clusters, since each has its own %s; give one at a time",
					printable(known.file), printable(o.file), o)
			}
			first[o.identity] = o
		}
	}
	return nil
}

func (g *fileGroup) isWithin(outer *fileGroup) bool {
	return outer.layout != nil && strings.HasPrefix(g.root, outer.root+"/")
}

func (g *fileGroup) sharesAnObject(other *fileGroup) bool {
	uids := map[string]bool{}
	for _, o := range other.objects {
		uids[o.uid] = o.uid != ""
	}
	return slices.ContainsFunc(g.objects, func(o *object) bool { return uids[o.uid] })
}

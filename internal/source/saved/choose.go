package saved

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cozy-diagnose/internal/source"
)

// chooseParts keeps the parts of the cluster in that role, and names the rest.
func chooseParts(role Role, parts []*part) (chosen []*part, setAside []string, err error) {
	if len(parts) == 1 {
		return parts, parts[0].setAsideTenantFiles(role), nil
	}
	var all, tenants []string
	for _, p := range parts {
		name := printable(p.name)
		all = append(all, name)
		isTenant := p.isTenant() || p.layout == nil && role == Tenant
		if isTenant && p.layout != nil {
			tenants = append(tenants, name)
		}
		if isTenant == (role == Tenant) {
			chosen = append(chosen, p)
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

func (p *part) isTenant() bool {
	if p.layout == nil || slices.ContainsFunc(p.objects, func(o *object) bool { return ofManagement(o) != "" }) {
		return false
	}
	folder := p.name[strings.LastIndexAny(p.name, `/\:`)+1:]
	// A tenant may run a Flux of its own, so HelmReleases do not tell.
	return strings.Contains(folder, "tenant") || slices.ContainsFunc(p.objects, func(o *object) bool { return isKubeadmBinding(o) || clusterOfNode(o) != "" })
}

// setAsideTenantFiles takes a tenant's own files out of a folder that also has the management cluster's.
func (p *part) setAsideTenantFiles(role Role) []string {
	if role == Tenant || p.layout != nil {
		return nil
	}
	clusters, hasEntry := map[string]bool{}, map[string]bool{}
	for _, o := range p.objects {
		clusters[o.name] = clusters[o.name] || o.is(source.Cluster)
		hasEntry[o.file] = hasEntry[o.file] || o.isEntry()
	}
	if !slices.Contains(slices.Collect(maps.Values(clusters)), true) {
		return nil
	}
	tenants := map[string]bool{}
	for _, o := range p.objects {
		if !hasEntry[o.file] && (isKubeadmBinding(o) || clusters[clusterOfNode(o)]) {
			tenants[printable(o.file)] = true
		}
	}
	p.objects = slices.DeleteFunc(p.objects, func(o *object) bool { return tenants[printable(o.file)] })
	return slices.Sorted(maps.Keys(tenants))
}

// checkOneCluster refuses input from two clusters, of which one's objects would hide the other's.
func checkOneCluster(parts []*part) error {
	// What lies within a bundle was saved with it.
	var outer []*part
	for _, p := range parts {
		if !slices.ContainsFunc(outer, p.isWithin) {
			outer = append(outer, p)
		}
	}
	for i, p := range outer {
		for _, other := range outer[:i] {
			if other.layout != nil && (p.layout == other.layout || !p.sharesAnObject(other)) {
				return fmt.Errorf("the input holds two bundles, which may be of different clusters: %s and %s; "+
					"give one at a time", printable(other.name), printable(p.name))
			}
		}
	}
	first := map[identity]*object{}
	for _, p := range outer {
		for _, o := range p.objects {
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

func (p *part) isWithin(outer *part) bool {
	return outer.layout != nil && strings.HasPrefix(p.root, outer.root+"/")
}

func (p *part) sharesAnObject(other *part) bool {
	uids := map[string]bool{}
	for _, o := range other.objects {
		uids[o.uid] = o.uid != ""
	}
	return slices.ContainsFunc(p.objects, func(o *object) bool { return uids[o.uid] })
}

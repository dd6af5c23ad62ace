package source

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Discoverer is a Reader that knows which kinds it has.
type Discoverer interface {
	// Discover returns the kinds that a word spells.
	Discover(ctx context.Context, word string) ([]metav1.GroupKind, error)
}

// Discover returns nothing for a Reader that is no Discoverer.
func Discover(ctx context.Context, reader Reader, word string) ([]metav1.GroupKind, error) {
	if discoverer, is := reader.(Discoverer); is {
		return discoverer.Discover(ctx, word)
	}
	return nil, nil
}

// wellKnown are the short names that work without discovery, as saved input must.
var wellKnown = map[string]string{
	"po": "pod", "svc": "service", "cm": "configmap", "sa": "serviceaccount", "no": "node", "ns": "namespace",
	"pvc": "persistentvolumeclaim", "pv": "persistentvolume", "sc": "storageclass", "quota": "resourcequota",
	"deploy": "deployment", "sts": "statefulset", "ds": "daemonset", "rs": "replicaset", "cj": "cronjob",
	"ing": "ingress.networking", "netpol": "networkpolicy", "hpa": "horizontalpodautoscaler",
	"pdb": "poddisruptionbudget", "crd": "customresourcedefinition", "cert": "certificate",
	"vm": "virtualmachine.kubevirt", "vmi": "virtualmachineinstance", "dv": "datavolume", "tcp": "tenantcontrolplane",
	"vms": "virtualmachine.kubevirt", "vmis": "virtualmachineinstance", "dvs": "datavolume",
	"hr": "helmrelease", "ks": "kustomization", "pkg": "package",
	"cl": "cluster.cluster", "md": "machinedeployment", "mp": "machinepool", "ms": "machineset", "ma": "machine",
}

var versionPrefix = regexp.MustCompile(`^v\d\w*(\.|$)`)

// IsSpelled reports whether kubectl takes the word for this kind: in any letter case, plural or short, and with or
// without [VERSION.]GROUP. aliases are the kind's other names.
func (k Kind) IsSpelled(word string, aliases ...string) bool {
	name, group, _ := strings.Cut(strings.ToLower(word), ".")
	long, itsGroup, _ := strings.Cut(cmp.Or(wellKnown[name], name), ".")
	kind := strings.ToLower(k.Name)
	forms := []string{kind, kind + "s", kind + "es", strings.TrimSuffix(kind, "y") + "ies"}
	isNamed := slices.Contains(aliases, name) || slices.Contains(forms, long) && strings.HasPrefix(k.Group, itsGroup)
	return isNamed && name != "" && strings.HasPrefix(k.Group, versionPrefix.ReplaceAllString(group, ""))
}

// KindsSpelled returns the kinds of the table that a word spells.
func KindsSpelled(word string) (kinds []Kind) {
	for _, known := range table {
		if known.IsSpelled(word) {
			kinds = append(kinds, known.Kind)
		}
	}
	return kinds
}

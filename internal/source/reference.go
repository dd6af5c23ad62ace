package source

import "strings"

// Reference is how one object names another. It has an apiVersion, an apiGroup or neither.
type Reference struct {
	APIVersion string `json:"apiVersion"`
	APIGroup   string `json:"apiGroup"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace"`
	Name       string `json:"name"`
}

func (r Reference) Group() string {
	if group, _, grouped := strings.Cut(r.APIVersion, "/"); grouped {
		return group
	}
	return r.APIGroup
}

// ParseInventoryID parses NAMESPACE_NAME_GROUP_KIND, in which __ stands for a colon. Bad input gives an empty name.
func ParseInventoryID(id string) (kind Kind, namespace, name string) {
	parts := strings.Split(id, "_")
	last := len(parts) - 1
	if last < 3 {
		return kind, "", ""
	}
	name = strings.ReplaceAll(strings.Join(parts[1:last-1], "_"), "__", ":")
	return KindOf(parts[last-1], "", parts[last]), parts[0], name
}

// GeneratedSource parses a release's status.helmChart, which is [KIND/]NAMESPACE/NAME. Bad input gives an empty name.
func GeneratedSource(helmChart string) (kind Kind, namespace, name string) {
	switch parts := strings.Split(helmChart, "/"); len(parts) {
	case 2:
		return HelmChart, parts[0], parts[1]
	case 3:
		return KindOf(groupFluxSource, "", parts[0]), parts[1], parts[2]
	}
	return HelmChart, "", ""
}

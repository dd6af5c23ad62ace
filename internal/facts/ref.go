package facts

import (
	"fmt"
	"slices"
	"strings"
)

// Role says which cluster an object is in, as seen from a release.
type Role string

const (
	InManagement Role = "management"
	InTenant     Role = "tenant"
	InRemote     Role = "remote"
)

// ClusterID identifies a cluster. ID tells one tenant or remote cluster from another.
type ClusterID struct {
	Role Role
	ID   string
}

// Management is the cluster that holds the HelmReleases.
var Management = ClusterID{Role: InManagement}

type Ref struct {
	ClusterID ClusterID
	Group     string
	Kind      string
	Namespace string
	Name      string
}

func (r Ref) IsZero() bool { return r.Name == "" }

// String gives the kind and name, as used in a sentence.
func (r Ref) String() string { return r.Kind + " " + r.Name + r.Qualifier() }

// Qualifier is " (GROUP)" for a kind that only shares its name with one of Cluster API's, as a database's Cluster
// does. It is empty for any other.
func (r Ref) Qualifier() string {
	if r.Group == "" || !slices.Contains(clusterAPIKinds, r.Kind) || IsClusterAPI(r) {
		return ""
	}
	return " (" + r.Group + ")"
}

var clusterAPIKinds = []string{
	"Cluster", "ClusterClass", "Machine", "MachineDeployment", "MachineHealthCheck", "MachinePool", "MachineSet",
}

// Path is namespace/name, or the name of a cluster-scoped object.
func (r Ref) Path() string {
	if r.Namespace == "" {
		return r.Name
	}
	return r.Namespace + "/" + r.Name
}

func (r Ref) Full() string { return r.Kind + " " + r.Path() + r.Qualifier() }

// Type is the unambiguous type argument for kubectl.
func (r Ref) Type() string {
	// These need no group, as no other kind goes by their names.
	if r.Group == "" || r.Group == "apps" || r.Group == "batch" || r.Kind == "HelmRelease" {
		return strings.ToLower(r.Kind)
	}
	return strings.ToLower(r.Kind) + "." + r.Group
}

// LongestPrefix is where the API server cuts a generateName, before it adds five random characters.
const LongestPrefix = 58

func GeneratedPrefix(generateName string) string {
	return generateName[:min(len(generateName), LongestPrefix)]
}

// Args returns kubectl's arguments for a verb that takes the object, as do the methods below.
func (r Ref) Args(verb string, rest ...string) []string {
	return append([]string{verb, r.Type(), r.Name}, rest...)
}

func (r Ref) Describe() []string { return r.Args("describe") }

func (r Ref) Patch(patch string) []string { return r.Args("patch", "--type=merge", "-p", patch) }

// Events works for an object that is gone, too.
func (r Ref) Events() []string {
	return []string{"get", "events", "--field-selector", "involvedObject.name=" + r.Name}
}

// FewOf lists the first three names, and counts the rest.
func FewOf(names []string) string { return FirstOf(names, 3) }

// FirstOf lists so many names, and counts the rest.
func FirstOf(names []string, shown int) string {
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

package inspect_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

var (
	word = regexp.MustCompile(`[A-Za-z][A-Za-z0-9]+|\d+`)
	// ours are the words and ages that join quotations, or stand for what is left out of one.
	ours = regexp.MustCompile(`^is set: .*|^selects \d+ Pods, .*|^no Ready condition$|exited with code|\b(for|likewise|and|more|is|it|not|set|none|redacted|id|has|no|empty)\b|\b(\d+[dhms])+\b|\b\d+ more|\S*…\S*`)
	// plainField is a path into the object. Other fields name something that is computed from it, or encoded in it.
	plainField = regexp.MustCompile(`^(spec|status|metadata)\.`)
)

func TestEvidenceQuotesOnlyWhatItsObjectSays(t *testing.T) {
	checked := 0
	for _, s := range scenario.All() {
		world := s.Build(scenario.Options{Now: now})
		objects := map[string][]*unstructured.Unstructured{"management": world.Management(), "tenant": world.Tenant()}
		for _, release := range saveScenario(t, s, scenario.V1Beta1).report(t).Releases {
			for _, finding := range release.Findings {
				for _, evidence := range finding.Evidence {
					said := saidBy(t, objects[evidence.Object.Cluster], evidence)
					switch {
					case evidence.Observed == "does not exist":
						assert.Empty(t, said, "%s: %v", s.Name, evidence)
					case plainField.MatchString(evidence.Field) || evidence.Field == "Event":
						assert.Empty(t, unsaid(evidence.Observed, said), "%s: %v", s.Name, evidence)
						checked++
					}
				}
			}
		}
	}
	assert.Greater(t, checked, 300)
}

// saidBy returns the part of the object that the evidence cites, or the object's Events.
func saidBy(t *testing.T, objects []*unstructured.Unstructured, evidence report.Evidence) (said string) {
	about := evidence.Object
	for _, object := range objects {
		involved, _, _ := unstructured.NestedString(object.Object, "involvedObject", "name")
		switch {
		case evidence.Field == "Event":
			if involved == about.Name {
				said += asJSON(t, object.Object)
			}
		case object.GetKind() == about.Kind && object.GetName() == about.Name && cmp.Or(object.GetNamespace(), about.Namespace) == about.Namespace:
			section, _, _ := strings.Cut(evidence.Field, ".")
			// A Machine's phase is given with the names of the others that share it.
			if evidence.Field == "status.phase" {
				for _, other := range objects {
					said += " " + other.GetName()
				}
			}
			said += asJSON(t, object.Object[cmp.Or(section, "metadata")])
		}
	}
	return said
}

func unsaid(observed, said string) []string {
	return slices.DeleteFunc(word.FindAllString(ours.ReplaceAllString(observed, " "), -1), func(w string) bool {
		// A count of zero is written by leaving the field out.
		return strings.Contains(said, w) || w == "0"
	})
}

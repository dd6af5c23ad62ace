package inspect_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

var emptyName = regexp.MustCompile(emptyClause.String() + `|\w ,| $`)

func TestNoSentenceHasAnEmptyName(t *testing.T) {
	for _, version := range versions {
		for _, s := range scenario.Sample() {
			for _, release := range saveScenario(t, s, version).report(t).Releases {
				sentences, objects := wordsOf(release)
				for _, sentence := range sentences {
					assert.NotRegexp(t, emptyName, sentence, s.Name)
				}
				for _, object := range objects {
					assert.NotEmpty(t, object.Kind, s.Name)
					assert.NotEmpty(t, object.Name, s.Name)
				}
			}
		}
	}
}

func wordsOf(release report.Release) (sentences []string, objects []report.Object) {
	sentences = append([]string{release.Summary}, release.NotChecked...)
	for _, finding := range release.Findings {
		sentences, objects = append(sentences, finding.Summary), append(objects, finding.Subject, finding.Cause.Object)
		for _, step := range finding.NextSteps {
			sentences = append(sentences, strings.TrimSuffix(step.Description, ":"))
		}
		for _, evidence := range finding.Evidence {
			objects = append(objects, evidence.Object)
		}
	}
	for _, awaited := range release.Awaiting {
		sentences = append(sentences, awaited.What)
	}
	for _, unread := range release.Unread {
		sentences = append(sentences, unread.What)
	}
	if release.Tenant != nil {
		for _, link := range release.Tenant.Links {
			sentences = append(sentences, link.Detail)
		}
	}
	return sentences, objects
}

package rules

import (
	"regexp"
	"slices"
	"strings"
)

// advice names the field to change, by the wording of a controller's error. The first row that matches applies.
type advice []struct{ pattern, step string }

// on returns the step for an error, or "".
func (rows advice) on(message string) string {
	for _, row := range rows {
		if regexp.MustCompile(row.pattern).MatchString(message) {
			return row.step
		}
	}
	return ""
}

// dependencyFailed is the reason of a HelmChart whose error is about another repository than its own.
const dependencyFailed = "DependencyBuildError"

// sourceAdvice is matched against a source's reason and message.
var sourceAdvice = advice{
	{`^` + dependencyFailed, "Correct that dependency in Chart.yaml. If it needs credentials, add a HelmRepository with its URL and a secretRef beside the chart's source."},
	{`^ValuesFilesError`, "Correct valuesFiles in spec.chart.spec. In a repository or bucket, each path starts at its root."},
	{`^OCIArtifactLayerOperationFailed`, "Set spec.layerSelector.mediaType to application/vnd.cncf.helm.chart.content.v1.tar+gzip, with operation: copy."},
	{`^(Chart)?VerificationError`, "Sign this version, or correct the key or identity in spec.verify."},
	{`unable to locate any tags|could not locate a version matching|no match found for semver`,
		"No tag is SemVer within that range. Helm skips tags that begin with v. Ask for an exact tag, or correct the range."},
	{`couldn't find remote ref`, "Correct spec.ref, or restore that branch or tag."},
	{`^InvalidChartReference.*(no such file|no chart name)`, "Correct the chart's name or path in spec.chart.spec.chart."},
	{`^BuildFailed`, "Correct the path that the message names, or publish a source that has it."},
}

// releaseAdvice is matched against Helm's error, or Flux's about a release's inputs.
var releaseAdvice = advice{
	{`chart requires kubeVersion`, "Use a version of the chart whose kubeVersion allows this cluster, or upgrade Kubernetes. No value changes that."},
	{`running post render`, "Correct the patch in spec.postRenderers, or the values if the chart should render what it patches."},
	{`\$\{\w+`, "A ${VARIABLE} was never substituted. Define it in spec.postBuild of the Kustomization that applies the release."},
	{`\}\+digest`, `Flux adds +digest to the chart's version. Have the chart replace "+" with "_" there, or set the value that it stands in for.`},
	{`values reference.*(has no value|cannot end with ,)`, "A value under targetPath is parsed as by --set. Escape each comma with a backslash; quotes do not help."},
	{`CEL expression`, "Correct that expression in spec.dependsOn or spec.healthCheckExprs."},
	{`denied request`, "Change the chart or its values so that the policy accepts the object, or change the policy or its binding."},
}

// exclusiveField matches the refusal of a field that cannot go with another, as one that an upgrade left behind cannot.
var exclusiveField = regexp.MustCompile(`([\w.\[\]]+): (?:Forbidden|Invalid value: ""): (?:should not be set when|may not be (?:used|specified) when|may not specify more than)`)

// What keeps Pods on a Node, in the message of a drain. It has a line for each reason, so several may hold at once.
var (
	heldByBudget   = regexp.MustCompile(`disruption budget|PodDisruptionBudget`)
	evictedLingers = regexp.MustCompile(`deletionTimestamp set`)
)

// evictionFails reports whether a drain has met any other error than a disruption budget.
func evictionFails(message string) bool {
	return slices.ContainsFunc(strings.Split(message, "\n"), func(line string) bool {
		return strings.Contains(line, "failed to evict") && !heldByBudget.MatchString(line)
	})
}

// backsOff reports whether the autoscaler declines because of its own earlier failure, whatever the Pod asks for.
func backsOff(message string) bool { return strings.Contains(message, "in backoff") }

package flux

import (
	"regexp"
	"strings"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/utils/lru"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/scrub"
)

// The files messages*.go hold every match on Flux's and Helm's wording. No field says the same as any of them.

var (
	failurePreamble = regexp.MustCompile(`^Helm (?:install|upgrade|test) failed for release \S+ with chart \S+: (?:1 error occurred:\s+\* )?`)
	namedInWait     = regexp.MustCompile(`(\w+)/(?:([a-z0-9.-]*)/)?([\w.:-]+) (?:status: '|not ready\. status)`)
	listedInWait    = regexp.MustCompile(`\w+/[\w./:-]+ status: '\w+', `)
	namedHook       = regexp.MustCompile(`\b(job|pod) ([a-z0-9.-]+) failed`)
	namedInRefusal  = regexp.MustCompile(`([A-Z]\w+)(?:\.[a-z0-9.-]+)? "([^"]+)" is invalid`)
	refusedForGood  = regexp.MustCompile(`denied the request|denied request|" is invalid|invalid ownership metadata|error validating data|failed to create typed patch|cannot be handled as a`)
	hookNotCreated  = regexp.MustCompile(`warning: Hook \S+ \S+ failed: .*(?:denied|is forbidden|is invalid)`)
	webhookDenial   = regexp.MustCompile(`admission webhook "([^"]+)" denied the request`)
	actionUnderWay  = regexp.MustCompile(`^Running '([\w-]+)' action(?: with timeout of (\S+))?`)
)

// wording is a pattern, and what a message that matches it means.
type wording[T any] struct {
	meaning T
	*regexp.Regexp
}

func means[T any](meaning T, pattern string) wording[T] {
	return wording[T]{meaning, regexp.MustCompile(pattern)}
}

type wordings[T any] []wording[T]

// meaningOf goes by the first wording that matches. It is zero if none does.
func (all wordings[T]) meaningOf(message string) T {
	return facts.Find(all, func(each wording[T]) bool { return each.MatchString(message) }).OrZero().meaning
}

// failurePatterns are tried in order. A webhook's timeout, for one, is a refusal before it is a timeout.
var failurePatterns = wordings[facts.FailureKind]{
	means(facts.FailedInPreHook, `^(pre-\w+ hooks failed|failed pre-install)`),
	means(facts.FailedInPostHook, `^(post-\w+ hooks failed|failed post-install)`),
	means(facts.FailedWaiting, `timeout waiting for: \[|failed early due to stalled resources|resource \S+ not ready\. status`),
	means(facts.FailedRendering, `^(template: |parse error|execution error|render error|YAML parse error|\S+/templates/\S+:\d+)|`+
		`values don't meet the specifications|chart requires kubeVersion|error while running post render|error converting YAML to JSON|`+
		`MalformedYAMLError|error merging manifests|error parsing \S*: .*yaml|\byaml: (line \d+|unknown anchor|unmarshal errors|did not find|mapping )`),
	means(facts.FailedOnImmutableField, `is immutable|are immutable|updates to statefulset spec for fields other than|`+
		`may not change once set|may not be changed|cannot change roleRef|pod updates may not change`),
	means(facts.FailedApplying, `is forbidden|denied the request|denied request|admission webhook|failed calling webhook|`+
		`exceeded quota|" is invalid|failed to create resource|cannot patch|no matches for kind|unable to build kubernetes objects|`+
		`invalid ownership metadata|server-side apply failed|Apply failed with|conflict occurred|already exists|error validating|`+
		`namespaces "[^"]+" not found|failed to create typed patch|cannot be handled as a|failed to (apply|install) (CRD|CustomResourceDefinition)`),
	means(facts.FailedInStorage, `has no deployed releases|another operation \(install/upgrade/rollback\) is in progress|cannot re-?use a name`),
	means(facts.FailedRendering, `(^|\s)template: \S+:\d+|error calling \w+|nil pointer evaluating`),
	means(facts.FailedWaiting, `^(context deadline exceeded|timed out waiting for the condition|client rate limiter Wait returned an error)`),
}

// notFailures are the reasons of a False condition that is no error of Helm's.
var notFailures = []string{
	facts.ReasonDependencyNotReady, facts.ReasonValuesError, facts.ReasonArtifactFailed, facts.ReasonSourceNotReady,
	facts.ReasonAccessDenied, meta.ProgressingReason, meta.ProgressingWithRetryReason, helmv2.UninstallSucceededReason,
	"PendingRelease", "HealthCheckCanceled", "AwaitingTests",
}

// errorIn leaves out Flux's preamble, and the log that it appends.
func errorIn(message string) string {
	message, _, _ = strings.Cut(message, "\n\nLast Helm logs:")
	return strings.TrimSpace(failurePreamble.ReplaceAllString(message, ""))
}

// wordingOf leaves out all but the last of the objects that a wait lists with no error. They can be most of a message.
func wordingOf(message string) string { return listedInWait.ReplaceAllString(message, "") }

// classified is a cache, since a fleet's add-ons fail in the same words, each in two conditions.
var classified = lru.New(256)

func classify(reason, message string) facts.Failure {
	key := [...]string{reason, errorIn(message)}
	failure, known := classified.Get(key)
	if !known {
		failure = classifyError(key[0], key[1])
		classified.Add(key, failure)
	}
	return failure.(facts.Failure)
}

func classifyError(reason, message string) facts.Failure {
	text := wordingOf(message)
	failure := facts.Failure{
		Reason: reason, Lasting: refusedForGood.MatchString(text),
		Message: scrub.WithoutEchoes(message), Named: NamedObjects(message),
	}
	// A value that the message repeats must not decide how it is classified.
	unechoed := scrub.WithoutEchoes(text)
	failure.Fault = faultPatterns.meaningOf(unechoed)
	failure.Refusal = facts.First(refusalsIn(text, failure.Fault)).OrZero()
	switch reason {
	case helmv2.TestFailedReason:
		failure.Kind = facts.FailedInPostHook
	case helmv2.InstallFailedReason, helmv2.UpgradeFailedReason:
		failure.Kind = failurePatterns.meaningOf(unechoed)
	}
	if hookNotCreated.MatchString(unechoed) && failure.InHook() {
		failure.Kind = facts.FailedApplying
	}
	// A lookup that a server fails or refuses is no fault of the template.
	if strings.Contains(unechoed, "error calling lookup") &&
		(stopsAnyRequest(failure.Fault) || failure.Refusal.Kind == facts.NotPermitted) {
		failure.Kind = facts.FailedOtherwise
	}
	if reason == facts.ReasonRESTClientError {
		failure.Refusal = facts.Refusal{Kind: facts.RemoteUnusable}
	}
	switch kind := failure.Refusal.Kind; kind {
	case facts.RefusedOtherwise:
		if stopsAnyRequest(failure.Fault) && (failure.Kind == facts.FailedApplying || failure.Kind == facts.FailedOtherwise) {
			failure.Kind, failure.Refusal.Kind = facts.FailedOtherwise, facts.ServerFailed
		}
	// In these no API server has refused an object of the attempt.
	case facts.ForceWithServerSideApply, facts.DriftNotCorrectable:
		failure.Kind, failure.Lasting = facts.FailedOtherwise, true
	case facts.RemoteUnusable, facts.DiscoveryFails:
		failure.Kind, failure.Lasting = facts.FailedOtherwise, false
	default:
		// A hook that is refused never ran, so the refusal is what there is to mend.
		if failure.Kind == facts.FailedOtherwise || kind == facts.StrategyLeftOver || kind == facts.NotEstablished ||
			failure.InHook() && reason != helmv2.TestFailedReason {
			failure.Kind = facts.FailedApplying
		}
		failure.Lasting = failure.Lasting || kind == facts.RemovedAPI || kind == facts.RecordTooLarge ||
			kind == facts.HookLeftOver
	}
	return failure
}

// NamedObjects returns what an error names. kustomize-controller waits in the same words.
func NamedObjects(message string) []facts.Ref {
	var named []facts.Ref
	for _, match := range namedInWait.FindAllStringSubmatch(message, -1) {
		named = append(named, facts.Ref{Kind: match[1], Namespace: match[2], Name: match[3]})
	}
	if match := namedHook.FindStringSubmatch(message); match != nil {
		named = append(named, facts.Ref{Kind: map[string]string{"job": "Job", "pod": "Pod"}[match[1]], Name: match[2]})
	}
	if match := namedInRefusal.FindStringSubmatch(message); match != nil {
		named = append(named, facts.Ref{Kind: match[1], Name: match[2]})
	}
	return named
}

// runningAction reads the action and its timeout from a condition's message. The spec may have changed since then.
func runningAction(message string) (action string, timeout time.Duration) {
	match := actionUnderWay.FindStringSubmatch(message)
	if match == nil {
		return "", 0
	}
	timeout, _ = time.ParseDuration(match[2])
	return match[1], timeout
}

const (
	// inReconciliation is the message of a Ready condition that names no action.
	inReconciliation = "reconciliation in progress"
	// recordsUnread is the failure of a reconciliation's first request, which is for Helm's records.
	recordsUnread = "query: failed to query with labels"
)

// saysNotFound reports whether a message says that the named object does not exist.
func saysNotFound(message, name string) bool {
	return strings.Contains(message, `"`+name+`" not found`)
}

// blamesReadyExpr reports whether a message says that a dependency's expression is false, or fails.
func blamesReadyExpr(message string, dependency facts.Ref, expression string) bool {
	return strings.Contains(message, "'"+dependency.Path()+"' is not ready according to readyExpr") ||
		strings.Contains(message, expression)
}

// mentionsInput reports whether a ValuesError or RESTClientError is about this object.
func mentionsInput(message string, ref facts.Ref) bool {
	return strings.Contains(message, "'"+ref.Path()+"'") || strings.Contains(message, `"`+ref.Name+`"`)
}

// setupHook matches the names of hooks without which an application tends to crash.
var setupHook = regexp.MustCompile(`migrat|schema|init|setup|seed|gen|cert|secret|credential`)

// saysOnlyDeadline is how Helm 3's wait ends, and no other.
func saysOnlyDeadline(message string) bool {
	return message == "context deadline exceeded" || message == "timed out waiting for the condition"
}

var (
	versionNotInIndex = regexp.MustCompile(`no '[^']+' chart with version matching|no chart (?:name|version) found`)
	artifactNotServed = regexp.MustCompile(`Could not load chart|giving up after|failed to download artifact|artifact not found`)
)

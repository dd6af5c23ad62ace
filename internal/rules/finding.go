package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/shell"
)

// Context is what wording and commands need besides the fact.
type Context struct {
	// Entry is used only to aim commands at the right cluster and release.
	Entry *facts.Entry
	Now   time.Time
	Shell shell.Commands
	Fix   report.Fix
}

// Age says how long ago something was, as kubectl does.
func (s Context) Age(since time.Time) string { return duration.HumanDuration(max(0, s.Now.Sub(since))) }

// Finding is a finding while a rule writes it.
type Finding struct {
	report.Finding
	Row *Row
	// Headline is the row's, unless the case has one that fits better.
	Headline string
	// Awaited says what is under way, for as long as it is too early to call it a fault.
	Awaited string

	Context
	// hasDeeperCause says that a detail beneath the need has its own sentence and steps.
	hasDeeperCause bool
	// bareValue is the cause's message, if that is only a field's value, such as "true" or "not set".
	bareValue string
}

// Explain puts what the resolver found into words: the rule's, then those of the deepest detail.
func (rows Rows) Explain(result cause.Result, context Context) Finding {
	row, _, explain := rows.find(result.Need, result.Loop)
	f := Finding{Row: row, Headline: row.Headline, Context: context, hasDeeperCause: len(result.Path) > 0}
	f.Code, f.Severity, f.Subject = row.Code, result.Severity, ObjectOf(result.Need.Object)
	f.Evidence, f.NextSteps = []report.Evidence{}, []report.Step{}
	if result.Loop == nil {
		f.because(result.Need.Evidence)
	}
	explain(&f)
	f.Awaited = cmp.Or(f.Awaited, result.Need.Object.String())
	if f.hasDeeperCause {
		f.explainPath(result.Path)
	}
	if result.Omitted > 0 {
		f.Say("This report leaves out %d more like it.", result.Omitted)
	}
	if !camelCase.MatchString(f.Cause.Reason) {
		f.Cause.Reason = string(row.Code)
	}
	if f.lacksMessage() {
		f.Cause.Message = f.Summary
	}
	return f
}

// lacksMessage reports whether the cause has at most a bare value, which is evidence and explains nothing.
func (f *Finding) lacksMessage() bool {
	return f.Cause.Message == "" || f.Cause.Message == f.bareValue
}

var camelCase = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)

func (f *Finding) explainPath(path []*cause.Need) {
	deepest := path[len(path)-1]
	for _, detail := range path[:len(path)-1] {
		f.quote(detail.Evidence)
		if problem, is := needs.Works.Of(detail); is && problem.Reported {
			sayProblem(f, problem)
		}
	}
	f.because(deepest.Evidence)
	if text := deepest.Evidence.Text(); text != "" {
		f.Awaited += " (" + text + ")"
	}
	// The cause is cured first, and what the rule adds comes after.
	later := f.NextSteps
	f.NextSteps, f.hasDeeperCause = []report.Step{}, false
	if explain := causes(deepest, nil); explain != nil {
		explain(f)
	} else {
		f.Say("%s: %s.", deepest.Object, deepest.Evidence.Text())
		f.Next("Read its conditions and Events.", f.Describe(deepest.Object))
	}
	f.NextSteps = append(f.NextSteps, later...)
}

// because makes the evidence the finding's cause, and quotes it.
func (f *Finding) because(evidence facts.Evidence) {
	reason, message := cmp.Or(evidence.Label, evidence.Reason), cmp.Or(evidence.Message, evidence.Reason)
	f.Cause = report.Cause{Object: ObjectOf(evidence.Object), Reason: reason, Message: message}
	f.bareValue = ""
	if evidence.Reason == "" && evidence.Field != "" && strings.Count(evidence.Message, " ") <= 1 {
		f.bareValue = evidence.Message
	}
	f.quote(evidence)
}

func (f *Finding) quote(e facts.Evidence) { f.Saw(e.Object, e.Field, e.Text()) }

func (f *Finding) Say(format string, arguments ...any) {
	f.Summary = facts.AppendSentence(f.Summary, fmt.Sprintf(format, arguments...))
}

// Await says what is waited for, as a noun phrase.
func (f *Finding) Await(format string, arguments ...any) {
	f.Awaited = fmt.Sprintf(format, arguments...)
}

// About names the object where the fault is, when that is not the need's own.
func (f *Finding) About(subject facts.Ref) { f.Subject = ObjectOf(subject) }

// Reason gives the cause a better reason than the object's own.
func (f *Finding) Reason(reason string) { f.Cause.Reason = reason }

// Saw adds evidence, unless there is nothing to say or it has been said. It must be what the object says.
func (f *Finding) Saw(ref facts.Ref, field, observed string) {
	evidence := report.Evidence{Object: ObjectOf(ref), Field: field, Observed: observed}
	if observed != "" && !ref.IsZero() && !slices.Contains(f.Evidence, evidence) {
		f.Evidence = append(f.Evidence, evidence)
	}
}

// Next adds a step. The command may be empty.
func (f *Finding) Next(description, command string) {
	if step := (report.Step{Description: description, Command: command}); !slices.Contains(f.NextSteps, step) {
		f.NextSteps = append(f.NextSteps, step)
	}
}

// Advise adds a step that has no command.
func (f *Finding) Advise(format string, arguments ...any) {
	f.Next(fmt.Sprintf(format, arguments...), "")
}

// Look adds a step that searches for the cause, unless a deeper one has been found.
func (f *Finding) Look(description, command string) {
	if !f.hasDeeperCause {
		f.Next(description, command)
	}
}

func ObjectOf(ref facts.Ref) report.Object {
	return report.Object{
		Cluster: string(ref.ClusterID.Role), Kind: ref.Kind, Namespace: ref.Namespace, Name: ref.Name,
		Qualifier: ref.Qualifier(),
	}
}

// Count gives "1 Machine" or "2 Machines".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

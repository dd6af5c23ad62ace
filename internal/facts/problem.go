package facts

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"
)

// Problem says what is wrong with one object, and what causes that. A nil *Problem means that nothing is.
type Problem struct {
	Object Ref
	// Reason is one word in CamelCase, such as ImagePullBackOff.
	Reason  string
	Summary string
	// Evidence begins with the observation that states the problem.
	Evidence []Evidence
	Steps    []Step
	Rank     Rank
	Impact   Impact
	// Since is zero if nothing dates the problem.
	Since time.Time
	// Permanent says that another attempt is bound to end in the same way.
	Permanent bool
	// InInit says that a Pod is held by an init container that has run.
	InInit bool
	// Reported says that Summary quotes the object's own controller, and so is worth printing even if a cause is found.
	Reported bool
	Causes   []*Problem
}

// Rank says how well a problem explains the others around it.
type Rank uint8

// The ranks, lowest first.
const (
	// Starting shows no fault: the object is on its way, or gives no reason.
	Starting Rank = iota + 1
	// Crashing runs and fails, which may follow from another object's fault.
	Crashing
	// CannotRun is a fault that no other workload's fault explains.
	CannotRun
)

// Impact says how much of its job an object still does.
type Impact uint8

// The impacts. Only the first is no fault beneath a Ready release.
const (
	// Tolerable is a missing replica that can be spared, or a rollout that is within its deadline.
	Tolerable Impact = iota
	Degraded
	Down
)

type Step struct {
	Description string
	// Kubectl has the arguments of the command, if there is one. It runs in the cluster and namespace of Target.
	Kubectl []string
	Target  Ref
	// Tool takes the place of kubectl, for a command in the management cluster.
	Tool string
}

// Evidence is one thing that an object says of itself.
type Evidence struct {
	Object Ref
	Field  string
	// Reason and Message are quoted. Either may be empty.
	Reason, Message string
	// Label is our own reason, in CamelCase, where the object gives none or a poor one.
	Label string
}

func (e Evidence) Text() string { return Explain(e.Reason, e.Message) }

// Field is the evidence that a field of the object has this value.
func (r Ref) Field(path, value string) Evidence {
	return Evidence{Object: r, Field: path, Message: value}
}

func (e Evidence) As(label string) Evidence {
	e.Label = label
	return e
}

func NotFoundEvidence(ref Ref) Evidence {
	return Evidence{Object: ref, Message: "does not exist", Label: ref.Kind + "Missing"}
}

func SuspendedEvidence(ref Ref) Evidence { return ref.Field("spec.suspend", "true").As("Suspended") }

func (c Condition) Evidence(object Ref) Evidence {
	evidence := Evidence{Object: object, Field: c.Field(), Reason: c.Reason, Message: c.Message}
	if evidence.Text() == "" {
		evidence.Message = c.Status
	}
	return evidence
}

// Statement is the evidence that states the problem, under its reason.
func (p *Problem) Statement() Evidence {
	if len(p.Evidence) == 0 {
		return Evidence{Object: p.Object, Label: p.Reason}
	}
	return p.Evidence[0].As(p.Reason)
}

// All yields the problem and everything beneath it, each before its causes.
func (p *Problem) All() iter.Seq[*Problem] {
	return func(yield func(*Problem) bool) { p.Has(func(each *Problem) bool { return !yield(each) }) }
}

// Has reports whether the problem, or one beneath it, matches.
func (p *Problem) Has(matches func(*Problem) bool) bool {
	hasMatch := func(cause *Problem) bool { return cause.Has(matches) }
	return p != nil && (matches(p) || slices.ContainsFunc(p.Causes, hasMatch))
}

// Is reports whether there is a problem, and it has one of the reasons.
func (p *Problem) Is(reasons ...string) bool { return p != nil && slices.Contains(reasons, p.Reason) }

// IsFault reports whether the object fails at its job, and was not told to stop.
func (p *Problem) IsFault() bool {
	return p != nil && p.Impact != Tolerable && p.Reason != ReasonScaledToZero
}

func (p *Problem) IsDown() bool { return p != nil && p.Impact == Down }

func (p *Problem) IsMissing() bool { return p != nil && p.Reason == p.Object.Kind+"Missing" }

// LacksImage reports whether it is a Pod, one of whose images is not to be had.
func (p *Problem) LacksImage() bool { return p.Permanent && strings.Contains(p.Reason, "Image") }

// IsPermanent reports whether the problem, or one beneath it, will outlast any retry.
func (p *Problem) IsPermanent() bool {
	return p.Has(func(each *Problem) bool { return each.Permanent })
}

// WorstRank is the highest rank of the problem and those beneath it, or zero if there is no problem.
func (p *Problem) WorstRank() (worst Rank) {
	for each := range p.All() {
		worst = max(worst, each.Rank)
	}
	return worst
}

// Began is the earliest time of the problem and those beneath it.
func (p *Problem) Began() (first time.Time) {
	for each := range p.All() {
		first = Earliest(first, each.Since)
	}
	return first
}

// MissingObjects returns what the object needs, directly or not, and does not exist.
func (p *Problem) MissingObjects() (missing []Ref) {
	for each := range p.All() {
		if each != p && each.IsMissing() {
			missing = append(missing, each.Object)
		}
	}
	return missing
}

// The reasons that code outside package kube asks for.
const (
	ReasonUnschedulable        = "Unschedulable"
	ReasonWaitForFirstConsumer = "WaitForFirstConsumer"
	ReasonLoadBalancerPending  = "LoadBalancerPending"
	ReasonPodsRefused          = "PodsRefused"
	ReasonScaledToZero         = "ScaledToZero"
	ReasonFinalizer            = "Finalizer"
	ReasonTerminating          = "Terminating"
	ReasonOOMKilled            = "OOMKilled"
	ReasonCrashLoop            = "CrashLoopBackOff"
)

// AppendSentence adds a sentence to a text. A quoted message at its end may bring a full stop of its own.
func AppendSentence(text, sentence string) string {
	sentence = strings.TrimSpace(sentence)
	if quoted, isDoubled := strings.CutSuffix(sentence, ".."); isDoubled && !strings.HasSuffix(quoted, ".") {
		sentence = quoted + "."
	}
	return strings.TrimSpace(text + " " + sentence)
}

func (p *Problem) Say(format string, arguments ...any) {
	p.Summary = AppendSentence(p.Summary, fmt.Sprintf(format, arguments...))
}

// Quote adds evidence, unless it is empty.
func (p *Problem) Quote(evidence Evidence) {
	if evidence.Text() != "" && !slices.Contains(p.Evidence, evidence) {
		p.Evidence = append(p.Evidence, evidence)
	}
}

// QuoteField adds the value of one of the object's own fields as evidence.
func (p *Problem) QuoteField(path, value string) { p.Quote(p.Object.Field(path, value)) }

// Step adds a step. Its command, if it has one, runs in the object's namespace.
func (p *Problem) Step(description string, kubectl ...string) {
	p.StepAt(p.Object, description, kubectl...)
}

// StepAt is Step for a command that runs in the target's namespace, or in none if that has none.
func (p *Problem) StepAt(target Ref, description string, kubectl ...string) {
	p.Steps = append(p.Steps, Step{Description: description, Kubectl: kubectl, Target: target})
}

// StepDescribe adds the step for an object that may say more than was read.
func (p *Problem) StepDescribe(ref Ref) {
	p.StepAt(ref, "Read its conditions and Events.", ref.Describe()...)
}

// AddCause adds those of the problems that are not nil.
func (p *Problem) AddCause(causes ...*Problem) {
	p.Causes = append(p.Causes, Filter(causes, func(cause *Problem) bool { return cause != nil })...)
}

package scenario

import (
	"cmp"
	"slices"
	"testing"
	"time"
)

// Scenario is one situation and the report that it calls for.
type Scenario struct {
	Name string
	// Pitfall is the wrong conclusion that the scenario guards against, if any.
	Pitfall string
	// JustCured says that the fault was real until a moment ago, so it is reported if the object that shows the cure is unread.
	JustCured bool
	Build     func(Options) *World
	// Want has exactly the report's entries, by name. Names, here and within each Want, are those of
	// the default Namespace and App. It is judged at the default --stuck-after, in every namespace.
	Want map[string]Want
}

// Want is what one entry of the report must say.
type Want struct {
	Verdict, RootCause string
	// Codes are the findings, exactly and in order.
	Codes                    []string
	Cycle, Fix, NeedsReplace bool
	// Mentions must appear somewhere in the entry's JSON.
	Mentions []string
	// Never must not appear in any finding's summary, subject, cause or evidence.
	Never []string
	// Blames must appear in some finding's summary, subject, cause or evidence.
	Blames []string
	// Advice must appear in some next step, and BadAdvice in none.
	Advice, BadAdvice []string
	// Subject is the kind of the first finding's subject, if that matters.
	Subject string
}

// Ages on either side of the default --stuck-after.
const (
	young = 3 * time.Minute
	stuck = 2 * time.Hour
)

var families []func() []Scenario

// register adds a file's scenarios to the catalogue, so that no list is shared: var _ = register(fooScenarios).
func register(family func() []Scenario) int { //nolint:unparam // The result lets a declaration call it.
	families = append(families, family)
	return len(families)
}

// All returns the catalogue, ordered by name.
func All() []Scenario {
	var all []Scenario
	for _, family := range families {
		all = append(all, family()...)
	}
	slices.SortFunc(all, func(a, b Scenario) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// Sample is All for a property that is slow to check. Under -short it has only every tenth scenario.
func Sample() (sample []Scenario) {
	for at, s := range All() {
		if at%10 == 0 || !testing.Short() {
			sample = append(sample, s)
		}
	}
	return sample
}

func healthy(notes ...string) Want { return Want{Verdict: "healthy", Codes: notes} }
func progressing() Want            { return Want{Verdict: "progressing"} }
func unknown() Want                { return Want{Verdict: "unknown"} }

func blocked(codes ...string) Want {
	return Want{Verdict: "blocked", RootCause: codes[0], Codes: codes}
}

func degraded(codes ...string) Want {
	return Want{Verdict: "degraded", RootCause: codes[0], Codes: codes}
}

func (w Want) inCycle() Want {
	w.Cycle = true
	return w
}

func (w Want) fixable() Want {
	w.Fix = true
	return w
}

func (w Want) replaceable() Want {
	w.Fix, w.NeedsReplace = true, true
	return w
}

func (w Want) mentioning(texts ...string) Want {
	w.Mentions = slices.Concat(w.Mentions, texts)
	return w
}

func (w Want) without(texts ...string) Want {
	w.Never = slices.Concat(w.Never, texts)
	return w
}

func (w Want) blaming(texts ...string) Want {
	w.Blames = slices.Concat(w.Blames, texts)
	return w
}

func (w Want) advising(texts ...string) Want {
	w.Advice = slices.Concat(w.Advice, texts)
	return w
}

func (w Want) notAdvising(texts ...string) Want {
	w.BadAdvice = slices.Concat(w.BadAdvice, texts)
	return w
}

func (w Want) about(subjectKind string) Want {
	w.Subject = subjectKind
	return w
}

func (s Scenario) against(pitfall string) Scenario {
	s.Pitfall = pitfall
	return s
}

func (s Scenario) justCured() Scenario {
	s.JustCured = true
	return s
}

// and adds the entry of another release.
func (s Scenario) and(release string, want Want) Scenario {
	s.Want[release] = want
	return s
}

// edited wraps an edit, which makes the fault and returns the answer for the main release. So the
// answer can name the very objects that the edit touched.
func edited(name string, base func(Options) *World, edit func(*World) Want) Scenario {
	reference := base(Options{})
	return Scenario{
		Name: name,
		Want: map[string]Want{reference.ReleaseName(): edit(reference)},
		Build: func(o Options) *World {
			w := base(o)
			edit(w)
			return w
		},
	}
}

// tenant is an edit to a healthy tenant cluster of the given age.
func tenant(name string, age time.Duration, edit func(*World) Want) Scenario {
	return edited(name, func(o Options) *World { return Installed(o, age) }, edit)
}

// flux is an edit to a healthy plain release.
func flux(name string, edit func(*World, *Release) Want) Scenario {
	return edited("flux-"+name, Flux, func(w *World) Want { return edit(w, w.Release) })
}

// timed is one edit seen twice: after it has lasted too long, and while it may still pass.
func timed(name string, edit func(*World) Want) []Scenario {
	return []Scenario{tenant(name, stuck, edit), tenant(name+"-young", young, func(w *World) Want {
		edit(w)
		return progressing()
	})}
}

// timedLater is timed for trouble that began at age, in a cluster that had long been healthy.
func timedLater(name string, edit func(w *World, age time.Duration) Want) []Scenario {
	return []Scenario{
		tenant(name, settled, func(w *World) Want { return edit(w, stuck) }),
		tenant(name+"-young", settled, func(w *World) Want {
			edit(w, young)
			return progressing()
		}),
	}
}

// timedFlux is timed for a release that has just been created.
func timedFlux(name string, edit func(*World, *Release) Want) []Scenario {
	return []Scenario{
		flux(name, func(w *World, r *Release) Want { return edit(w, r.Create(stuck)) }),
		flux(name+"-young", func(w *World, r *Release) Want {
			edit(w, r.Create(young))
			return progressing()
		}),
	}
}

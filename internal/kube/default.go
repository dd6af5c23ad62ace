package kube

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// checkAny is the check of every kind that has none of its own. It goes by the object's status, and by what it owns.
func checkAny(c *context, raw []byte) (*problem, error) {
	object, err := decodeAny(c.ref, raw)
	if err != nil {
		return nil, err
	}
	faults := object.faults()
	if object.isIdleOnPurpose() && object.kstatus.State == facts.Current {
		return nil, nil
	}
	causes := c.checkOwned(object.convention, len(faults) > 0, object.conditions.Get("Ready").IsTrue())
	if len(faults)+len(causes) == 0 && object.kstatus.State == facts.Current {
		return nil, nil
	}

	p := c.problem(object.kstatus.State, facts.Starting)
	p.Impact, p.Causes = facts.Tolerable, causes
	if len(causes) > 0 {
		p.Impact = facts.Degraded
	}
	if len(faults) > 0 {
		explainFaults(p, object, faults)
	} else {
		explainSilence(p, object)
	}
	if len(p.Causes) == 0 && !object.convention.hasOwnDiagnosis && (object.isUnobserved() || object.kstatus.Untouched) {
		if followOperator(p); len(p.Causes) > 0 {
			p.Impact, p.Reported = facts.Degraded, true
			p.Say("Its operator is down.")
		}
	}
	if object.isIdleOnPurpose() {
		p.Impact = facts.Tolerable
	}
	p.StepDescribe(c.ref)
	return p, nil
}

func explainFaults(p *problem, object *anyObject, faults []fault) {
	first := faults[0]
	p.Reason, p.Rank, p.Impact = cmp.Or(first.Label, first.Reason), facts.Crashing, facts.Degraded
	if slices.ContainsFunc(faults, fault.namesFailure) {
		// A Pod that shows no fault of its own only follows from that failure, as a paused VM's does.
		isSilent := func(cause *facts.Problem) bool { return cause.WorstRank() == facts.Starting }
		p.Rank, p.Causes = facts.CannotRun, slices.DeleteFunc(p.Causes, isSilent)
	}
	p.Say("%s reports: %s.", p.ref, first.describe())
	for _, each := range faults {
		p.Since = facts.Earliest(p.Since, each.since)
		p.Quote(each.Evidence)
		followAddress(p, each.Message)
	}
	// An owner may only copy the status of what it owns, as a VM does its instance's.
	p.Reported = !slices.ContainsFunc(p.Causes, func(cause *facts.Problem) bool {
		return cause.Statement().Text() == first.Text()
	})
	// A plain field has no time of its own.
	p.Since = cmp.Or(p.Since, facts.Latest(object.kstatus.Changed, read.LastWritten(&object.Metadata)))
	if at := slices.IndexFunc(faults, func(other fault) bool { return other.weight() > 1 && other.Message != first.Message }); at >= 0 {
		p.Say("It also reports: %s.", faults[at].describe())
	}
	if first.Message == "" {
		quoteLastWarning(p)
	}
	for _, used := range object.uses(p.api) {
		p.follow(used)
	}
}

// explainSilence is for an object that reports no fault. It is not ready yet, or something that it owns is at fault.
func explainSilence(p *problem, object *anyObject) {
	if len(p.Causes) > 0 {
		return
	}
	evidence := object.kstatus.Evidence(p.ref)
	if ready := object.conditions.Get("Ready"); ready.IsUnmet() {
		evidence = ready.Evidence(p.ref)
	}
	p.Reason = evidence.Reason
	p.Say("%s is not ready: %s.", p.ref, cmp.Or(evidence.Message, evidence.Reason))
	p.Quote(evidence)
	quoteLastWarning(p)
}

// quoteLastWarning is for a status without a message. Some controllers put their errors only in Events.
func quoteLastWarning(p *problem) {
	if warning, isWarned := LastWarning(p.api, p.ref).Get(); isWarned {
		p.Reason, p.Rank = warning.Reason, max(p.Rank, facts.Crashing)
		p.Evidence = slices.Insert(p.Evidence, 0, warning.Evidence())
		p.Say("Its last Warning is: %s.", warning.Evidence().Text())
	}
}

// checkOwned returns the faults of what an object owns.
func (c *context) checkOwned(convention convention, isAtFault, isReady bool) (causes []*facts.Problem) {
	if convention.hasOwnDiagnosis {
		return nil
	}
	suspects := slices.Clone(SurveyOf(c.api, c.ref.Namespace).beneath[c.ref])
	for _, kind := range convention.owns {
		if isAtFault {
			suspects = append(suspects, surveyKind(c.api, kind, c.ref.Namespace).unwellOwnedBy(c.ref)...)
		}
	}
	seen := map[facts.Ref]bool{}
	for at := 0; at < len(suspects); at++ {
		ref := suspects[at]
		// An operator keeps the Jobs that it has given up on, however well it has since done without them.
		isSettled := ref.Kind == "Job" && isReady && !isAtFault
		if seen[ref] || c.isChecking(ref) || isSettled {
			continue
		}
		seen[ref] = true
		switch found := c.child(ref).check().OrZero(); {
		case found == nil && !HasPods(ref):
			suspects = append(suspects, SurveyOf(c.api, ref.Namespace).beneath[ref]...)
		case found.IsFault():
			causes = append(causes, found)
		}
	}
	return causes
}

package rules

import (
	"slices"
	"strings"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
)

// Family groups codes in the manual.
type Family string

// The families.
const (
	WorkerChain Family = "From the control plane to a Ready Node"
	TokenFate   Family = "Why a missing token does not come back"
	AnyRelease  Family = "Any HelmRelease"
	Makers      Family = "What creates releases"
)

// Families are in the manual's order.
var Families = []Family{WorkerChain, TokenFate, Makers, AnyRelease}

// Link is the step of a tenant's chain that a code breaks.
type Link string

// The links.
const (
	ControlPlaneLink Link = "Control plane"
	VMLink           Link = "VMs"
	TokenLink        Link = "Bootstrap token"
	CertificateLink  Link = "Certificates"
	NodeLink         Link = "Nodes"
)

// Row places a rule in the table. Timer, OnPath, Aftermath and Yields are those of cause.Policy.
type Row struct {
	Rule
	Family Family
	Timer  cause.Timer
	Link   Link
	// Brief is what the broken link says of itself, where a count would not tell.
	Brief                     string
	OnPath, Aftermath, Yields bool
}

// Rows are rules in the order in which their findings are reported.
type Rows []Row

// Table is every rule.
var Table = slices.Concat(
	Rows{{Rule: deletionBlocked, Family: AnyRelease, Timer: cause.WhenStuck}},
	clusterRows, workerRows, tokenFateRows, lesserClusterRows, makerRows, releaseRows,
	Rows{releaseFailedRow, waitUnexplainedRow},
)

// These two also stand outside the table, so that nothing unmet goes untold whatever the table lacks.
var (
	releaseFailedRow   = Row{Rule: releaseFailed, Family: AnyRelease, Timer: cause.WhileRetried}
	waitUnexplainedRow = Row{Rule: waitUnexplained, Family: AnyRelease, Timer: cause.WhenStuck}
)

// Lookup finds a code, in any letter case.
func Lookup(code string) (Row, bool) {
	at := slices.IndexFunc(Table, func(row Row) bool { return strings.EqualFold(string(row.Code), code) })
	if at < 0 {
		return Row{}, false
	}
	return Table[at], true
}

// match returns the first row that explains the need, or the loop through it.
func (rows Rows) match(need *cause.Need, loop *cause.Loop) (row *Row, rank int, tell func(*Finding)) {
	for rank := range rows {
		if tell := rows[rank].Explains.telling(need, loop); tell != nil {
			return &rows[rank], rank, tell
		}
	}
	if _, isFailure := needs.Succeeded.Of(need); isFailure && loop == nil {
		return &releaseFailedRow, len(rows), releaseFailed.Explains.telling(need, nil)
	}
	return &waitUnexplainedRow, len(rows) + 1, func(f *Finding) { tellUnexplained(f, need) }
}

func (rows Rows) policy(need *cause.Need, loop *cause.Loop) cause.Policy {
	row, rank, _ := rows.match(need, loop)
	return cause.Policy{Rank: rank, Timer: row.Timer, OnPath: row.OnPath, Aftermath: row.Aftermath, Yields: row.Yields}
}

// OfNeed makes the rows a cause.Judge.
func (rows Rows) OfNeed(need *cause.Need) cause.Policy { return rows.policy(need, nil) }

// OfLoop makes the rows a cause.Judge.
func (rows Rows) OfLoop(loop *cause.Loop) cause.Policy { return rows.policy(loop.Edges[0].From, loop) }

// DeletionBlocked is the one code that another package acts on.
const DeletionBlocked report.Code = "DeletionBlocked"

// ShowsCycle reports whether a finding of this code can be a cycle, and so is best told by drawing it.
func ShowsCycle(code report.Code) bool {
	return code == hookBehindWait.Code || code == dependencyCycle.Code || code == waitCycle.Code
}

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
	Parents     Family = "What creates releases"
)

// Families are in the manual's order.
var Families = []Family{WorkerChain, TokenFate, Parents, AnyRelease}

// Link is the step of a tenant's chain that a code breaks.
type Link string

// The links.
const (
	ControlPlaneLink Link = "Control plane"
	VMLink           Link = "VMs"
	TokenLink        Link = "Bootstrap token"
	CertificateLink  Link = "Certificates"
	NodeLink         Link = "Nodes"
	ServiceLink      Link = "Services"
)

// Row places a rule in the table. Timer, AlwaysReport, Consequence and Limit are those of cause.Policy.
type Row struct {
	Rule
	Family Family
	Timer  cause.Timer
	Link   Link
	// Brief is what the broken link says of itself, where a count would not tell.
	Brief                     string
	AlwaysReport, Consequence bool
	Limit                     int
}

// Rows are rules in the order in which their findings are reported.
type Rows []Row

// Table is every rule.
var Table = Rows{
	{Rule: deletionBlocked, Family: AnyRelease, Timer: cause.WhenStuck},

	// Before any worker exists.
	{Rule: datastoreMissing, Family: WorkerChain, Link: ControlPlaneLink, Brief: "not created"},
	{Rule: poolClusterMissing, Family: WorkerChain, Timer: cause.WhenStuck, Link: ControlPlaneLink, Brief: "not created"},
	{Rule: infrastructureNotReady, Family: WorkerChain, Timer: cause.WhenStuck},
	{Rule: controlPlaneNotReady, Family: WorkerChain, Timer: cause.WhenStuck, Link: ControlPlaneLink, Brief: "not ready"},
	{Rule: adminCertificateExpired, Family: WorkerChain, Link: ControlPlaneLink, Brief: "its admin certificate has expired"},
	{Rule: controlPlaneUpdateRejected, Family: WorkerChain, Link: ControlPlaneLink, Brief: "its update is refused"},
	{Rule: clusterPaused, Family: WorkerChain},
	{Rule: clusterAPIDisconnected, Family: WorkerChain, Timer: cause.WhenStuck},
	{Rule: bootstrapTemplateMissing, Family: WorkerChain, Timer: cause.WhileRetried},
	{Rule: machineDeletionBlocked, Family: WorkerChain, Timer: cause.WhenStuck, Link: NodeLink},
	{Rule: machineCreationHeld, Family: WorkerChain, Timer: cause.WhenStuck},
	{Rule: autoscalerNotScaling, Family: WorkerChain, Timer: cause.WhenStuck, Link: NodeLink},

	// From a Machine to a Ready Node.
	{Rule: bootstrapDataMissing, Family: WorkerChain, Timer: cause.WhenStuck},
	{Rule: vmDiskNotReady, Family: WorkerChain, Timer: cause.WhenStuck, Link: VMLink},
	{Rule: vmUnschedulable, Family: WorkerChain, Timer: cause.WhenStuck, Link: VMLink},
	{Rule: vmNotRunning, Family: WorkerChain, Timer: cause.WhenStuck, Link: VMLink},
	{Rule: bootstrapTokenStale, Family: WorkerChain, Link: TokenLink, Brief: "workers are given an old one"},
	{Rule: bootstrapTokenMissing, Family: WorkerChain, Timer: cause.WhileRetried, Link: TokenLink, Brief: "missing", AlwaysReport: true},
	{Rule: bootstrapTokenInvalid, Family: WorkerChain, Link: TokenLink, Brief: "rejected", AlwaysReport: true},
	{Rule: kubeadmTokenLost, Family: WorkerChain, Timer: cause.WhenStuck, Link: TokenLink, Brief: "lost"},
	{Rule: kubeadmTokenUnsigned, Family: WorkerChain, Timer: cause.WhenStuck, Link: TokenLink, Brief: "not signed"},
	{Rule: bootstrapRBACMissing, Family: WorkerChain, Link: TokenLink, Brief: "may not request certificates"},
	{Rule: workerSilent, Family: WorkerChain, Timer: cause.WhenStuck},
	{Rule: csrNotApproved, Family: WorkerChain, Timer: cause.WhileRetried, Link: CertificateLink},
	{Rule: csrNotIssued, Family: WorkerChain, Timer: cause.WhenStuck, Link: CertificateLink},
	{Rule: providerIDMismatch, Family: WorkerChain, Timer: cause.WhenStuck, Link: NodeLink},
	{Rule: nodeNotReady, Family: WorkerChain, Timer: cause.WhenStuck, Link: NodeLink},
	{Rule: noWorkersRequested, Family: WorkerChain, Timer: cause.WhenStuck},

	// Why a token does not come back.
	{Rule: hookBehindWait, Family: TokenFate},
	{Rule: hookNeverReached, Family: TokenFate, Timer: cause.WhileRetried, AlwaysReport: true},
	{Rule: tokenJobFailed, Family: TokenFate, Timer: cause.WhileRetried},
	{Rule: tokenJobGone, Family: TokenFate},
	{Rule: waitPrecedesToken, Family: TokenFate},

	// These stop no worker.
	{Rule: clusterServiceDown, Family: WorkerChain, Timer: cause.WhenStuck, Link: ServiceLink, Brief: "not all working", Limit: 5},
	{Rule: bootstrapTemplateStale, Family: WorkerChain, Timer: cause.WhenStuck},
	{Rule: controlPlaneDegraded, Family: WorkerChain, Timer: cause.WhenStuck, Link: ControlPlaneLink},

	// What creates releases.
	{Rule: packageNotReady, Family: Parents, Timer: cause.WhenStuck},
	{Rule: kustomizationFailed, Family: Parents, Timer: cause.WhileRetried},

	// From a release's controller to Helm's last word.
	{Rule: releaseSuspended, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: releaseNotReconciled, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: sourceNotReady, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: valuesUnresolved, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: kubeconfigMissing, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: dependencyMissing, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: dependencyRefused, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: dependencyCycle, Family: AnyRelease},
	{Rule: waitCycle, Family: AnyRelease},
	{Rule: releaseNameConflict, Family: AnyRelease},
	{Rule: renderFailed, Family: AnyRelease},
	{Rule: applyRejected, Family: AnyRelease, Timer: cause.WhileRetried},
	{Rule: immutableField, Family: AnyRelease, Timer: cause.WhileRetried},
	{Rule: hookFailed, Family: AnyRelease, Timer: cause.WhileRetried},
	{Rule: workloadNotReady, Family: AnyRelease, Timer: cause.WhileRetried, Limit: 5},
	{Rule: releaseStorageStuck, Family: AnyRelease},
	{Rule: releaseStatusStale, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: retriesExhausted, Family: AnyRelease, AlwaysReport: true, Consequence: true},
	{Rule: missingRollbackTarget, Family: AnyRelease, AlwaysReport: true, Consequence: true},
	{Rule: workloadDegraded, Family: AnyRelease, Timer: cause.WhenStuck, Limit: 5},
	{Rule: updatesBlocked, Family: AnyRelease, Timer: cause.WhenStuck, Limit: 5},
	releaseFailedRow,
	waitUnexplainedRow,
}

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

// find returns the first row that explains the need, or the loop through it.
func (rows Rows) find(need *cause.Need, loop *cause.Loop) (row *Row, rank int, explain func(*Finding)) {
	for rank := range rows {
		if explain := rows[rank].Cases.match(need, loop); explain != nil {
			return &rows[rank], rank, explain
		}
	}
	if _, isFailure := needs.Succeeded.Of(need); isFailure && loop == nil {
		return &releaseFailedRow, len(rows), releaseFailed.Cases.match(need, nil)
	}
	return &waitUnexplainedRow, len(rows) + 1, func(f *Finding) { explainUnexplained(f, need) }
}

func (rows Rows) policy(need *cause.Need, loop *cause.Loop) cause.Policy {
	row, rank, _ := rows.find(need, loop)
	return cause.Policy{Order: rank, Timer: row.Timer, AlwaysReport: row.AlwaysReport, Consequence: row.Consequence, Limit: row.Limit}
}

// ForNeed makes the rows a cause.Policies.
func (rows Rows) ForNeed(need *cause.Need) cause.Policy { return rows.policy(need, nil) }

// ForLoop makes the rows a cause.Policies.
func (rows Rows) ForLoop(loop *cause.Loop) cause.Policy { return rows.policy(loop.Edges[0].From, loop) }

// DeletionBlocked is the one code that another package acts on.
const DeletionBlocked report.Code = "DeletionBlocked"

// ShowsCycle reports whether a finding of this code can be a cycle, and so is best reported by drawing it.
func ShowsCycle(code report.Code) bool {
	return code == hookBehindWait.Code || code == dependencyCycle.Code || code == waitCycle.Code
}

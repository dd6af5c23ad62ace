package rules

import (
	"slices"
	"strings"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
)

// Family groups codes in the manual.
type Family string

const (
	WorkerChain Family = "From the control plane to a Ready Node"
	TokenFate   Family = "Why a missing token does not come back"
	AnyRelease  Family = "Any HelmRelease"
	Parents     Family = "What creates releases"
)

// Families are in the manual's order.
var Families = []Family{WorkerChain, TokenFate, Parents, AnyRelease}

func (f Family) with(rows Rows) Rows {
	for i := range rows {
		rows[i].Family = f
	}
	return rows
}

// Link is the step of a tenant's chain that a code breaks.
type Link string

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

var Table = slices.Concat(
	AnyRelease.with(Rows{
		{Rule: deletionBlocked, Timer: cause.WhenStuck},
	}),
	WorkerChain.with(Rows{
		// Before any worker exists.
		{Rule: datastoreMissing, Link: ControlPlaneLink, Brief: "not created"},
		{Rule: poolClusterMissing, Timer: cause.WhenStuck, Link: ControlPlaneLink, Brief: "not created"},
		{Rule: infrastructureNotReady, Timer: cause.WhenStuck},
		{Rule: controlPlaneNotReady, Timer: cause.WhenStuck, Link: ControlPlaneLink, Brief: "not ready"},
		{Rule: adminCertificateExpired, Link: ControlPlaneLink, Brief: "its admin certificate has expired"},
		{Rule: controlPlaneUpdateRejected, Link: ControlPlaneLink, Brief: "its update is refused"},
		{Rule: clusterPaused},
		{Rule: clusterAPIDisconnected, Timer: cause.WhenStuck},
		{Rule: bootstrapTemplateMissing, Timer: cause.WhileRetried},
		{Rule: machineDeletionBlocked, Timer: cause.WhenStuck, Link: NodeLink},
		{Rule: machineCreationHeld, Timer: cause.WhenStuck},
		{Rule: autoscalerNotScaling, Timer: cause.WhenStuck, Link: NodeLink},
		// From a Machine to a Ready Node.
		{Rule: bootstrapDataMissing, Timer: cause.WhenStuck},
		{Rule: vmDiskNotReady, Timer: cause.WhenStuck, Link: VMLink},
		{Rule: vmUnschedulable, Timer: cause.WhenStuck, Link: VMLink},
		{Rule: vmNotRunning, Timer: cause.WhenStuck, Link: VMLink},
		{Rule: bootstrapTokenStale, Link: TokenLink, Brief: "workers are given an old one"},
		{Rule: bootstrapTokenMissing, Timer: cause.WhileRetried, Link: TokenLink, Brief: "missing", AlwaysReport: true},
		{Rule: bootstrapTokenInvalid, Link: TokenLink, Brief: "rejected", AlwaysReport: true},
		{Rule: kubeadmTokenLost, Timer: cause.WhenStuck, Link: TokenLink, Brief: "lost"},
		{Rule: kubeadmTokenUnsigned, Timer: cause.WhenStuck, Link: TokenLink, Brief: "not signed"},
		{Rule: bootstrapRBACMissing, Link: TokenLink, Brief: "may not request certificates"},
		{Rule: workerSilent, Timer: cause.WhenStuck},
		{Rule: csrNotApproved, Timer: cause.WhileRetried, Link: CertificateLink},
		{Rule: csrNotIssued, Timer: cause.WhenStuck, Link: CertificateLink},
		{Rule: providerIDMismatch, Timer: cause.WhenStuck, Link: NodeLink},
		{Rule: nodeNotReady, Timer: cause.WhenStuck, Link: NodeLink},
		{Rule: noWorkersRequested, Timer: cause.WhenStuck},
	}),
	TokenFate.with(Rows{
		{Rule: hookBehindWait},
		{Rule: hookNeverReached, Timer: cause.WhileRetried, AlwaysReport: true},
		{Rule: tokenJobFailed, Timer: cause.WhileRetried},
		{Rule: tokenJobGone},
		{Rule: waitPrecedesToken},
	}),
	WorkerChain.with(Rows{
		// These stop no worker.
		{Rule: clusterServiceDown, Timer: cause.WhenStuck, Link: ServiceLink, Brief: "not all working", Limit: 5},
		{Rule: bootstrapTemplateStale, Timer: cause.WhenStuck},
		{Rule: controlPlaneDegraded, Timer: cause.WhenStuck, Link: ControlPlaneLink},
	}),
	Parents.with(Rows{
		{Rule: packageNotReady, Timer: cause.WhenStuck},
		{Rule: kustomizationFailed, Timer: cause.WhileRetried},
	}),
	AnyRelease.with(Rows{
		// From a release's controller to the end of Helm's attempt.
		{Rule: releaseSuspended, Timer: cause.WhenStuck},
		{Rule: releaseNotReconciled, Timer: cause.WhenStuck},
		{Rule: sourceNotReady, Timer: cause.WhenStuck},
		{Rule: valuesUnresolved, Timer: cause.WhenStuck},
		{Rule: kubeconfigMissing, Timer: cause.WhenStuck},
		{Rule: dependencyMissing, Timer: cause.WhenStuck},
		{Rule: dependencyRefused, Timer: cause.WhenStuck},
		{Rule: dependencyCycle},
		{Rule: waitCycle},
		{Rule: releaseNameConflict},
		{Rule: renderFailed},
		{Rule: applyRejected, Timer: cause.WhileRetried},
		{Rule: immutableField, Timer: cause.WhileRetried},
		{Rule: hookFailed, Timer: cause.WhileRetried},
		{Rule: workloadNotReady, Timer: cause.WhileRetried, Limit: 5},
		{Rule: releaseStorageStuck},
		{Rule: releaseStatusStale, Timer: cause.WhenStuck},
		{Rule: retriesExhausted, AlwaysReport: true, Consequence: true},
		{Rule: missingRollbackTarget, AlwaysReport: true, Consequence: true},
		{Rule: workloadDegraded, Timer: cause.WhenStuck, Limit: 5},
		{Rule: updatesBlocked, Timer: cause.WhenStuck, Limit: 5},
		releaseFailedRow,
		waitUnexplainedRow,
	}),
)

// These two also stand outside the table, so that every unmet need is reported whatever the table lacks.
var (
	releaseFailedRow   = Row{Rule: releaseFailed, Timer: cause.WhileRetried}
	waitUnexplainedRow = Row{Rule: waitUnexplained, Timer: cause.WhenStuck}
)

// Lookup finds a code, in any letter case.
func Lookup(code string) (Row, bool) {
	return facts.Find(Table, func(row Row) bool { return strings.EqualFold(string(row.Code), code) }).Get()
}

// find returns the first row that explains the need, or the loop through it.
func (rows Rows) find(need *cause.Need, loop *cause.Loop) (row *Row, rank int, explain func(*Finding)) {
	for rank := range rows {
		if explain := rows[rank].Case(need, loop); explain != nil {
			return &rows[rank], rank, explain
		}
	}
	if _, isFailure := needs.Succeeded.Of(need); isFailure && loop == nil {
		return &releaseFailedRow, len(rows), releaseFailed.Case(need, nil)
	}
	return &waitUnexplainedRow, len(rows) + 1, func(f *Finding) { explainUnexplained(f, need) }
}

func (rows Rows) Policy(need *cause.Need, loop *cause.Loop) cause.Policy {
	row, rank, _ := rows.find(need, loop)
	return cause.Policy{
		Order: rank, Timer: row.Timer, AlwaysReport: row.AlwaysReport, Consequence: row.Consequence, Limit: row.Limit,
	}
}

// DeletionBlocked is the one code that another package acts on.
const DeletionBlocked report.Code = "DeletionBlocked"

// ShowsCycle reports whether a finding of this code can be a cycle, and so is best reported by drawing it.
func ShowsCycle(code report.Code) bool {
	return code == hookBehindWait.Code || code == dependencyCycle.Code || code == waitCycle.Code
}

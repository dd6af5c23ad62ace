// Package rules holds the finding codes. Each is a pure check of facts, beside the text that explains it.
package rules

import (
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/waits"
)

// Timer says when --stuck-after applies to a code.
type Timer uint8

// The timers.
const (
	// AtOnce is for what cannot heal by itself.
	AtOnce Timer = iota
	// WhenStuck is for what is normal for a while.
	WhenStuck
	// WhenJobStuck is AtOnce, unless a Job is still working on it.
	WhenJobStuck
)

// Family groups codes in the manual.
type Family string

// The families.
const (
	WorkerChain Family = "From the control plane to a Ready Node"
	TokenFate   Family = "Why a missing token does not come back"
	AnyRelease  Family = "Any HelmRelease"
)

// Rule is one finding code.
type Rule struct {
	Code report.Code
	// Meaning, Detection and Action are the text of `explain` and of the findings page.
	Meaning, Detection, Action string
	Check                      func(*Case) []Observation
}

// Row places a rule in the table.
type Row struct {
	Rule
	Family Family
	Timer  Timer
}

// Table is every rule, in the order in which findings are reported.
var Table = []Row{
	{deletionBlocked, AnyRelease, WhenStuck},

	{datastoreMissing, WorkerChain, AtOnce},
	{controlPlaneNotReady, WorkerChain, WhenStuck},
	{clusterPaused, WorkerChain, AtOnce},
	{bootstrapTemplateMissing, WorkerChain, WhenJobStuck},
	{machineCreationHeld, WorkerChain, WhenStuck},
	{bootstrapDataMissing, WorkerChain, WhenStuck},
	{vmDiskNotReady, WorkerChain, WhenStuck},
	{vmUnschedulable, WorkerChain, WhenStuck},
	{vmNotRunning, WorkerChain, WhenStuck},
	{bootstrapTokenStale, WorkerChain, AtOnce},
	{bootstrapTokenMissing, WorkerChain, WhenJobStuck},
	{bootstrapTokenInvalid, WorkerChain, AtOnce},
	{kubeadmTokenLost, WorkerChain, WhenStuck},
	{bootstrapRBACMissing, WorkerChain, AtOnce},
	{workerSilent, WorkerChain, WhenStuck},
	{csrNotApproved, WorkerChain, WhenStuck},
	{csrNotIssued, WorkerChain, WhenStuck},
	{providerIDMismatch, WorkerChain, WhenStuck},
	{nodeNotReady, WorkerChain, WhenStuck},
	{noWorkersRequested, WorkerChain, AtOnce},

	{hookBehindWait, TokenFate, AtOnce},
	{hookNeverReached, TokenFate, AtOnce},
	{tokenJobFailed, TokenFate, WhenJobStuck},
	{tokenJobGone, TokenFate, AtOnce},

	{releaseSuspended, AnyRelease, WhenStuck},
	{releaseNotReconciled, AnyRelease, WhenStuck},
	{sourceNotReady, AnyRelease, WhenStuck},
	{valuesUnresolved, AnyRelease, WhenStuck},
	{kubeconfigMissing, AnyRelease, WhenStuck},
	{dependencyMissing, AnyRelease, WhenStuck},
	{dependencyCycle, AnyRelease, AtOnce},
	{waitCycle, AnyRelease, AtOnce},
	{renderFailed, AnyRelease, AtOnce},
	{applyRejected, AnyRelease, AtOnce},
	{immutableField, AnyRelease, AtOnce},
	{hookFailed, AnyRelease, AtOnce},
	{workloadNotReady, AnyRelease, AtOnce},
	{releaseStorageStuck, AnyRelease, AtOnce},
	{retriesExhausted, AnyRelease, AtOnce},
	{missingRollbackTarget, AnyRelease, AtOnce},
	{releaseFailed, AnyRelease, AtOnce},
}

// Lookup finds a code, in any letter case.
func Lookup(code string) (Row, bool) {
	at := slices.IndexFunc(Table, func(row Row) bool { return strings.EqualFold(string(row.Code), code) })
	if at < 0 {
		return Row{}, false
	}
	return Table[at], true
}

// Observation is what a check saw. The table's timer decides whether it is a finding yet.
type Observation struct {
	report.Finding
	// Since is when the trouble began.
	Since time.Time
	// Awaited says what is under way, for as long as it is too early to call it a fault.
	Awaited string
	// JobRunning makes a WhenJobStuck timer apply.
	JobRunning bool
	// Aftermath marks a finding that is the root cause only when nothing else is wrong.
	Aftermath bool
	Cycle     waits.Cycle
}

// Timed reports whether --stuck-after applies to the observation.
func (r Row) Timed(o Observation) bool {
	return o.Severity != report.Info && (r.Timer == WhenStuck || r.Timer == WhenJobStuck && o.JobRunning)
}

// The codes that other packages act on.
const (
	ControlPlaneNotReady report.Code = "ControlPlaneNotReady"
	DeletionBlocked      report.Code = "DeletionBlocked"
)

// ShowsCycle reports whether a finding of this code is a cycle, and so is best told by drawing it.
func ShowsCycle(code report.Code) bool {
	return code == hookBehindWait.Code || code == dependencyCycle.Code || code == waitCycle.Code
}

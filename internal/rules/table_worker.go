package rules

import "cozy-diagnose/internal/cause"

// workerRows follow a Machine to a Ready Node.
var workerRows = Rows{
	{Rule: bootstrapDataMissing, Family: WorkerChain, Timer: cause.WhenStuck},
	{Rule: vmDiskNotReady, Family: WorkerChain, Timer: cause.WhenStuck, Link: VMLink},
	{Rule: vmUnschedulable, Family: WorkerChain, Timer: cause.WhenStuck, Link: VMLink},
	{Rule: vmNotRunning, Family: WorkerChain, Timer: cause.WhenStuck, Link: VMLink},
	{Rule: bootstrapTokenStale, Family: WorkerChain, Link: TokenLink, Brief: "workers are given an old one"},
	{Rule: bootstrapTokenMissing, Family: WorkerChain, Timer: cause.WhileRetried, Link: TokenLink, Brief: "missing", OnPath: true},
	{Rule: bootstrapTokenInvalid, Family: WorkerChain, Link: TokenLink, Brief: "rejected", OnPath: true},
	{Rule: kubeadmTokenLost, Family: WorkerChain, Timer: cause.WhenStuck, Link: TokenLink, Brief: "lost"},
	{Rule: kubeadmTokenUnsigned, Family: WorkerChain, Timer: cause.WhenStuck, Link: TokenLink, Brief: "not signed"},
	{Rule: bootstrapRBACMissing, Family: WorkerChain, Link: TokenLink, Brief: "may not request certificates"},
	{Rule: workerSilent, Family: WorkerChain, Timer: cause.WhenStuck},
	{Rule: csrNotApproved, Family: WorkerChain, Timer: cause.WhileRetried, Link: CertificateLink},
	{Rule: csrNotIssued, Family: WorkerChain, Timer: cause.WhenStuck, Link: CertificateLink},
	{Rule: providerIDMismatch, Family: WorkerChain, Timer: cause.WhenStuck, Link: NodeLink},
	{Rule: nodeNotReady, Family: WorkerChain, Timer: cause.WhenStuck, Link: NodeLink},
	{Rule: noWorkersRequested, Family: WorkerChain, Timer: cause.WhenStuck},
}

var tokenFateRows = Rows{
	{Rule: hookBehindWait, Family: TokenFate},
	{Rule: hookNeverReached, Family: TokenFate, Timer: cause.WhileRetried, OnPath: true},
	{Rule: tokenJobFailed, Family: TokenFate, Timer: cause.WhileRetried},
	{Rule: tokenJobGone, Family: TokenFate},
	{Rule: waitPrecedesToken, Family: TokenFate},
}

// workerCauses explain the details beneath a VM.
var workerCauses = Cases{vmSaysWhy, instanceSaysWhy, instanceEnded, diskSaysWhy, importerFailed, importRefused}

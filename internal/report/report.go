// Package report defines the versioned result. Scripts depend on its JSON, so fields are only ever added.
package report

import (
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
)

const (
	APIVersion = "cozy-diagnose/v1"
	Kind       = "Report"
)

type Report struct {
	APIVersion string     `json:"apiVersion"`
	Kind       string     `json:"kind"`
	Version    string     `json:"version,omitempty" jsonschema:"The plugin's version."`
	ReadAt     time.Time  `json:"readAt" jsonschema:"When the objects were read. For saved input, the time that ages are counted to."`
	Source     Source     `json:"source" jsonschema:"Where the objects came from."`
	Context    string     `json:"context,omitempty" jsonschema:"The kubeconfig context of the management cluster."`
	Notes      []string   `json:"notes,omitempty" jsonschema:"What holds for the whole run."`
	Unread     []Unread   `json:"unread,omitempty" jsonschema:"Failed reads that concern the whole run."`
	Incomplete bool       `json:"incomplete,omitempty" jsonschema:"Some releases in scope may be missing from the report."`
	Incidents  []Incident `json:"incidents" jsonschema:"One for each distinct root cause, in order of harm."`
	Releases   []Release  `json:"releases" jsonschema:"One entry for each tenant cluster and each other HelmRelease, worst first."`
}

// All yields each entry in place.
func (r *Report) All(yield func(*Release) bool) {
	for at := range r.Releases {
		if !yield(&r.Releases[at]) {
			return
		}
	}
}

type Source string

const (
	Live  Source = "live"
	Saved Source = "saved"
)

// Release is a tenant cluster under its parent release's name, or any other HelmRelease.
type Release struct {
	Kind      string    `json:"kind" sanitize:"name" jsonschema:"HelmRelease, or Cluster, Package, Kustomization or Namespace for an entry that has no release."`
	Namespace string    `json:"namespace" sanitize:"name"`
	Name      string    `json:"name" sanitize:"name"`
	Verdict   Verdict   `json:"verdict"`
	Summary   string    `json:"summary" jsonschema:"The state in a few words, for people."`
	RootCause Code      `json:"rootCause,omitempty" jsonschema:"The code of the first finding. Only for blocked and degraded."`
	Findings  []Finding `json:"findings" jsonschema:"Every broken link, in causal order."`
	Cycle     []Edge    `json:"cycle" jsonschema:"A loop of waits, every edge of which was observed."`
	// CycleLength exceeds len(Cycle) when another entry of the report has the loop in full.
	CycleLength int      `json:"cycleLength,omitempty" jsonschema:"The number of edges in the loop. A long loop is given in full only once in a report."`
	Unread      []Unread `json:"unread" jsonschema:"What could not be read, and why."`
	NotChecked  []string `json:"notChecked,omitempty" jsonschema:"What the verdict does not cover, since it was not saved or cannot be read with the shipped role."`
	Fix         Fix      `json:"fix"`

	WaitsOn      *Object       `json:"waitsOn,omitempty" jsonschema:"The release whose cause this one carries."`
	Awaiting     []Awaited     `json:"awaiting,omitempty" jsonschema:"What is under way, and when waiting will count as a fault."`
	Consequences []Consequence `json:"consequences,omitempty" jsonschema:"What looks broken, but only follows from the state of the workers."`
	Hints        []string      `json:"hints,omitempty" jsonschema:"What is likely or worth knowing, but not proven."`
	StuckSince   *time.Time    `json:"stuckSince,omitempty" jsonschema:"The earliest time known for the trouble."`

	ChartVersion    string  `json:"chartVersion,omitempty"`
	Failures        int64   `json:"failures"`
	InstallFailures int64   `json:"installFailures"`
	UpgradeFailures int64   `json:"upgradeFailures"`
	Tenant          *Tenant `json:"tenant,omitempty" jsonschema:"Present for a tenant cluster."`
}

// Object identifies the entry.
func (r *Release) Object() Object {
	return Object{Cluster: "management", Kind: r.Kind, Namespace: r.Namespace, Name: r.Name}
}

func (r *Release) Path() string { return r.Object().Path() }

func (r *Release) Has(code Code) bool {
	return slices.ContainsFunc(r.Findings, func(finding Finding) bool { return finding.Code == code })
}

// FailedReads returns what is unread for a reason that rules out a healthy verdict.
func (r *Release) FailedReads() []Unread {
	return facts.Filter(r.Unread, func(u Unread) bool { return !slices.Contains(r.NotChecked, u.What) })
}

// Tenant is what only a tenant cluster has.
type Tenant struct {
	Cluster      string   `json:"cluster" sanitize:"name" jsonschema:"The name of the Cluster API Cluster."`
	Members      []string `json:"members,omitempty" sanitize:"name" jsonschema:"The add-on and node-pool releases folded into this entry."`
	ReleaseReady bool     `json:"releaseReady" jsonschema:"Whether the parent release is Ready for its current spec."`
	Workers      *Workers `json:"workers,omitempty" jsonschema:"Absent when the Machines could not be read."`
	Access       *Access  `json:"access,omitempty" jsonschema:"How the tenant's API was reached. Absent when it was not."`
	Links        []Link   `json:"links" jsonschema:"The chain from the release to a Ready Node."`
	NotChecked   []string `json:"notChecked,omitempty" jsonschema:"Links that the cluster's providers do not expose."`
}

type Workers struct {
	Wanted  int `json:"wanted"`
	Joined  int `json:"joined"`
	Ready   int `json:"ready"`
	Waiting int `json:"waiting" jsonschema:"Machines that exist and have not joined."`
}

// AllJoined reports whether no worker is still to come.
func (w *Workers) AllJoined() bool { return w != nil && w.Waiting == 0 && w.Joined >= w.Wanted }

type Access struct {
	Route   string `json:"route" sanitize:"name" jsonschema:"direct, port-forward or saved."`
	Address string `json:"address,omitempty"`
}

// Link is one step of a tenant's chain.
type Link struct {
	Name   string    `json:"name" sanitize:"name"`
	State  LinkState `json:"state"`
	Detail string    `json:"detail"`
}

type LinkState string

const (
	LinkOK      LinkState = "ok"
	LinkBroken  LinkState = "broken"
	LinkWaiting LinkState = "waiting"
	LinkUnknown LinkState = "unknown"
)

type Code string

// Finding is one broken link.
type Finding struct {
	Code      Code       `json:"code"`
	Severity  Severity   `json:"severity"`
	Summary   string     `json:"summary"`
	Subject   Object     `json:"subject" jsonschema:"Where the fault is."`
	Cause     Cause      `json:"cause" jsonschema:"The deepest object that explains it."`
	Evidence  []Evidence `json:"evidence"`
	NextSteps []Step     `json:"nextSteps"`
}

// Cause is what lies at the bottom of a finding.
type Cause struct {
	Object  Object `json:"object"`
	Reason  string `json:"reason" jsonschema:"One word in CamelCase, such as ImagePullBackOff."`
	Message string `json:"message"`
}

// Severity says what a finding does to the verdict.
type Severity string

// An error blocks, a warning degrades, and info does neither.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

type Object struct {
	Cluster   string `json:"cluster" sanitize:"name" jsonschema:"management, tenant or remote."`
	Kind      string `json:"kind" sanitize:"objectName"`
	Namespace string `json:"namespace,omitempty" sanitize:"objectName"`
	Name      string `json:"name" sanitize:"objectName"`
	// Qualifier is that of facts.Ref.
	Qualifier string `json:"-" sanitize:"objectName"`
}

// InWords gives the kind and name, as used in a sentence.
func (o Object) InWords() string { return o.Kind + " " + o.Name + o.Qualifier }

// Path is namespace/name, or the name of a cluster-scoped object.
func (o Object) Path() string {
	return facts.Ref{Namespace: o.Namespace, Name: o.Name}.Path()
}

// Title is how an entry is named to people. Nearly all are HelmReleases, so only other kinds are given.
func (o Object) Title() string {
	if o.Kind == "HelmRelease" {
		return o.Path()
	}
	return o.Kind + " " + o.Path()
}

type Evidence struct {
	Object   Object `json:"object"`
	Field    string `json:"field,omitempty"`
	Observed string `json:"observed"`
}

// Consequence is an object that looks broken for a reason that lies elsewhere.
type Consequence struct {
	Object   Object `json:"object"`
	Observed string `json:"observed"`
}

type Step struct {
	Description string `json:"description"`
	Command     string `json:"command,omitempty" sanitize:"name" jsonschema:"Runs as pasted in a POSIX shell."`
}

// Edge is one wait of a cycle.
type Edge struct {
	From     Object   `json:"from"`
	To       Object   `json:"to"`
	Kind     EdgeKind `json:"kind"`
	Because  string   `json:"because" jsonschema:"A clause that follows the name of from."`
	Evidence Evidence `json:"evidence"`
}

// EdgeKind says why one thing waits for another.
type EdgeKind string

const (
	// DependsOn is a release's spec.dependsOn.
	DependsOn EdgeKind = "dependsOn"
	// HelmWait is Helm's wait on an object of the manifest.
	HelmWait EdgeKind = "helmWait"
	// Needs is an object that cannot be ready, or exist, without another.
	Needs EdgeKind = "needs"
	// AfterWait is a hook that Helm runs only once its wait has ended.
	AfterWait EdgeKind = "afterWait"
)

type Unread struct {
	What   string `json:"what"`
	Reason string `json:"reason"`
}

// Awaited is something under way.
type Awaited struct {
	What    string     `json:"what"`
	Code    Code       `json:"code,omitempty" jsonschema:"The finding that it becomes at faultAt."`
	FaultAt *time.Time `json:"faultAt,omitempty"`
}

// Fix says what --fix can do, or did.
type Fix struct {
	Available    bool `json:"available" jsonschema:"Whether --fix can repair it on the live cluster."`
	NeedsReplace bool `json:"needsReplace" jsonschema:"Whether that takes --replace."`
	FixResult
}

type FixResult struct {
	Outcome  Outcome `json:"outcome,omitempty" jsonschema:"Present with --fix."`
	Reason   string  `json:"reason,omitempty" jsonschema:"Why it is not available, or what came of it."`
	Verified bool    `json:"verified,omitempty" jsonschema:"This run authenticated with the token, and it may request certificates."`
	Undo     string  `json:"undo,omitempty" sanitize:"name" jsonschema:"The command that revokes the token that was written."`
}

// Unsuccessful reports whether a repair was asked for, and was refused or failed.
func (r FixResult) Unsuccessful() bool { return r.Outcome == Refused || r.Outcome == Failed }

// Detail is the reason, to follow the outcome. That of a write starts with the outcome's own word, which is left out.
func (r FixResult) Detail() string { return strings.TrimPrefix(r.Reason, string(r.Outcome)+" ") }

type Outcome string

const (
	Created   Outcome = "created"
	Replaced  Outcome = "replaced"
	Unchanged Outcome = "unchanged"
	DryRun    Outcome = "dry-run"
	Refused   Outcome = "refused"
	Failed    Outcome = "failed"
)

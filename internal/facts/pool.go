package facts

import (
	"time"
)

// Bootstrap says which provider configures a worker.
type Bootstrap uint8

// The bootstrap providers whose tokens can be judged, and any other.
const (
	BootstrapOther Bootstrap = iota
	BootstrapTalos
	BootstrapKubeadm
)

// Pool is a MachineDeployment or a MachinePool, and its workers. Machines without one share a Pool with a zero Ref.
type Pool struct {
	Ref Ref
	// Owner is the release that made it, which need not be the cluster's.
	Owner   Ref
	Created time.Time
	Wanted  int
	Bounds  Bounds
	// HasMachines is false for a MachinePool whose provider makes none. Each of its workers then has the pool's Ref.
	HasMachines bool
	// Outdated says that fewer Machines than wanted match the current template.
	Outdated bool
	// ReplacesOnDelete says that outdated Machines stay until someone deletes them.
	ReplacesOnDelete bool
	PausedBy         string
	DeletedAt        time.Time
	// Finalizers are those that are not Cluster API's own.
	Finalizers []string
	Spec       SpecChange
	// ShortSince is when the pool last had a Ready Node for every replica, or zero if it has.
	ShortSince time.Time
	// UnhealthySince is when Cluster API last had nothing against any Machine, not even disk pressure.
	UnhealthySince time.Time
	// ScalingSince is when it began to scale up, or zero if it is not doing so.
	ScalingSince time.Time
	// ScalingNote is why it cannot scale up, as Cluster API says.
	ScalingNote string
	// LacksInfraTemplate says that the note calls the infrastructure template missing.
	LacksInfraTemplate bool

	Bootstrap   Bootstrap
	TemplateRef Ref
	Template    Fact[Template]
	// TemplateJobs create the bootstrap template, newest first.
	TemplateJobs     Fact[[]Job]
	InfraTemplateRef Ref
	InfraTemplate    Existence

	// MachineLabels are those of its template, by which a health check selects.
	MachineLabels map[string]string
	Sets          Fact[[]MachineSet]
	HealthCheck   Fact[HealthCheck]
	Workers       []*Worker
	// Leaving are its Machines that are being deleted. They are not among Workers.
	Leaving []*Worker
}

// SpecChange is what is known of the last change to an object's spec.
type SpecChange struct {
	// At is zero unless the API server's record of who wrote what was read.
	At time.Time
	// Unobserved says that the controller has yet to act on it, so that the status describes an older spec.
	Unobserved bool
}

// Template is a bootstrap template. Config is present only for Talos.
type Template struct {
	Created time.Time
	Config  Fact[JoinConfig]
}

// MachineSet is one revision of a pool.
type MachineSet struct {
	Ref              Ref
	Created          time.Time
	Wanted, Existing int
	Spec             SpecChange
	// Held explains why it creates no Machines, when Cluster API says.
	Held      string
	HeldSince time.Time
	// Misses is the kind of the template that Held calls missing, or empty.
	Misses string
	// WebhookDown says that Held quotes a webhook that could not be called.
	WebhookDown bool
	// CreatingSince is when it was last free to create Machines.
	CreatingSince time.Time
}

// HealthCheck is the MachineHealthCheck that covers a pool.
type HealthCheck struct {
	Ref            Ref
	StartupTimeout time.Duration
	// Halted says that too many Machines are unhealthy for it to replace any.
	Halted bool
}

// Deletion is how far a Machine's deletion has come. It is zero for one that stays.
type Deletion struct {
	At time.Time
	// Stage is the condition that says what it waits for.
	Stage  Condition
	HeldBy Holder
	// Hooks are the annotations that hold the deletion, and Finalizers those that are not Cluster API's own.
	Hooks, Finalizers []string
	// Advanced is when it last got past one of its steps, if that is known.
	Advanced time.Time
	// Remains are its infrastructure object and what stands behind that, while the deletion waits for them.
	Remains []Part
}

// LastStep is when the deletion last moved.
func (d Deletion) LastStep() time.Time {
	last := Latest(d.At, d.Advanced)
	for _, part := range d.Remains {
		last = Latest(last, part.DeletedAt)
	}
	return last
}

// Holder is the step at which a Machine's deletion waits.
type Holder uint8

// The steps of a deletion that have a remedy of their own.
const (
	HeldByOther Holder = iota
	HeldByHook
	HeldByDrain
	HeldByVolumes
	HeldByInfrastructure
)

// IsMachinePool reports whether a provider keeps the pool's instances, so that it has no MachineSets or templates.
func (p *Pool) IsMachinePool() bool { return p.Ref.Kind == "MachinePool" }

func (p *Pool) Deleting() bool { return !p.DeletedAt.IsZero() }

// Short reports whether Machines that were asked for do not exist.
func (p *Pool) Short() bool { return len(p.Workers) < p.Wanted || p.Outdated && !p.ReplacesOnDelete }

// Settled reports whether the pool has all its workers, and all of them work.
func (p *Pool) Settled() bool {
	return !p.Short() && len(p.Leaving) == 0 && All(p.Workers, (*Worker).Healthy)
}

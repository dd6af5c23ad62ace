package scenario

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// Stage is how far a worker has come.
type Stage int

// The stages, in order.
const (
	AwaitingData  Stage = iota // the Machine has no bootstrap data
	ImportingDisk              // the VM's disk is not ready
	Unscheduled                // the VM has no host
	StartingVM                 // the VM has a disk, and does not run
	Booted                     // the VM runs, and the kubelet has asked for nothing
	CSRPending                 // its certificate request is not approved
	CSRApproved                // approved, and not signed
	Registered                 // the Node exists, and is not matched to the Machine
	NodeUnready                // matched, and not Ready
	Joined
)

// Bootstrap is the kind of a Machine's bootstrap configuration.
type Bootstrap string

// The bootstrap providers.
const (
	Talos   Bootstrap = "TalosConfig"
	Kubeadm Bootstrap = "KubeadmConfig"
)

// JoinConfig is what bootstrap data freezes about the cluster.
type JoinConfig struct {
	Token           Token
	Host, ServiceIP string
	CAPEM           []byte
}

// Pool is a MachineDeployment with its MachineSets and health check.
type Pool struct {
	Name    string
	Release *Release
	Age     time.Duration
	// RolloutAge dates the current MachineSet, if it is younger than the pool.
	RolloutAge time.Duration
	Replicas   int32
	Bootstrap  Bootstrap
	// Template is nil when the bootstrap template, and so the MachineSet, does not exist.
	Template *JoinConfig
	// TemplateJob creates the Talos template.
	TemplateJob *Job
	// HeldReason and HeldMessage say why the MachineSet creates no Machines.
	HeldReason, HeldMessage string
	// Churning means that the health check has been replacing Machines since the pool was created.
	Churning bool
	// OnDelete selects the strategy that replaces a Machine only when someone deletes it.
	OnDelete bool
	// RolloutStalled leaves the current MachineSet unscaled, with no word of why.
	RolloutStalled bool
	// ScaleAge dates the last change to Replicas, if it made no Machine.
	ScaleAge time.Duration
	// DeletedAge is how long ago the chart dropped the pool, or zero.
	DeletedAge time.Duration
	Workers    []*Worker

	world         *World
	made          int
	revision      int
	isMachinePool bool
	// unseen is how many of Replicas the MachineSet's controller has yet to notice.
	unseen int32
}

// machineSet tells a pool's MachineSets apart.
type machineSet struct {
	bootstrap Bootstrap
	// revision counts the changes to the machine template.
	revision int
}

func (p *Pool) current() machineSet { return machineSet{p.Bootstrap, p.revision} }
func (k *Worker) set() machineSet   { return machineSet{k.Bootstrap, k.revision} }

// suffix is empty for the first revision.
func (s machineSet) suffix() string { return strings.Repeat("+", s.revision) }

// Worker is a Machine with its VM and Node.
type Worker struct {
	Name string
	// VMName also names the infrastructure Machine and the Node.
	VMName    string
	Age       time.Duration
	Bootstrap Bootstrap
	Config    JoinConfig
	Stage     Stage
	// Message is the controller's account of why the worker stays at a Stage before Booted.
	Message string
	// LostAge dates the death of a Booted worker's VM, or the last word from an unready Node.
	LostAge time.Duration
	// NodeProviderID is what a Registered Node has in place of the Machine's.
	NodeProviderID string
	// CorruptData makes the bootstrap data unparsable.
	CorruptData bool
	// TokenLost removes a waiting kubeadm worker's token from the tenant.
	TokenLost bool
	// MarkedFailed leaves phase Failed on the Machine. Only v1beta1 has it.
	MarkedFailed bool
	// ServingCSR leaves a kubelet-serving request pending.
	ServingCSR bool
	// PressureAge dates DiskPressure on a Joined worker's Node, which stays Ready.
	PressureAge time.Duration
	// Leaving is set once a Joined worker's Machine has been deleted.
	Leaving *Departure

	revision int
}

// Pool is the cluster's first pool.
func (w *World) Pool() *Pool { return w.Cluster.Pools[0] }

// AddPool adds a pool of joined Talos workers to the parent release.
func (w *World) AddPool(group string, replicas int32) *Pool {
	return w.addPool(w.Release, group, replicas)
}

// AddPoolRelease is AddPool for a pool that has its own kubernetes-nodes release.
func (w *World) AddPoolRelease(group string, replicas int32) *Pool {
	r := w.addApplication("KubernetesNodes", "kubernetes-nodes", w.App+"-"+group, w.Cluster.Age)
	r.setValues(fmt.Sprintf(`"cluster":%q,"minReplicas":%d`, w.App, replicas))
	return w.addPool(r.Succeed(r.Age), group, replicas)
}

func (w *World) addPool(owner *Release, group string, replicas int32) *Pool {
	c := w.Cluster
	pool := &Pool{
		Name: c.Name + "-" + group, Release: owner, Age: c.Age, Bootstrap: Talos, world: w,
		Template:    &JoinConfig{Token: c.Token, Host: w.serviceHost(), ServiceIP: c.ControlPlane.ServiceIP, CAPEM: w.CAPEM},
		TemplateJob: owner.AddJob(fmt.Sprintf("%s-talos-reconcile-%s-%s", owner.Name, group, hexSum(w.seed(group))[:6])),
	}
	pool.TemplateJob.PodLabels = map[string]string{"cozystack.io/talos-reconcile": owner.Name}
	// This Job reads the token too, though it is not the one that creates it in the tenant.
	pool.TemplateJob.ReadSecret("BOOTSTRAP_TOKEN", w.talosSecretsName(), "bootstrapToken")
	c.Pools = append(c.Pools, pool)
	return pool.Resize(replicas)
}

// Resize replaces the workers with that many joined ones, as old as the pool.
func (p *Pool) Resize(replicas int32) *Pool {
	p.Replicas, p.Workers, p.made = 0, nil, 0
	for range replicas {
		p.Grow(after(p.Age, 20*time.Second), Joined)
	}
	return p
}

// Grow asks for one more worker, which has reached the given stage.
func (p *Pool) Grow(age time.Duration, stage Stage) *Worker {
	p.Replicas++
	p.made++
	name := p.setName(p.current()) + "-" + p.world.random(fmt.Sprint(p.Name, p.Bootstrap, p.made), 5)
	worker := &Worker{Name: name, VMName: name, Age: age, Bootstrap: p.Bootstrap, Config: *p.Template, Stage: stage, revision: p.revision}
	if p.Bootstrap == Kubeadm {
		worker.Config.Token = p.world.NewToken(name)
	}
	p.Workers = append(p.Workers, worker)
	return worker
}

// AskFor raises Replicas at age. No Machine has come of it.
func (p *Pool) AskFor(more int32, age time.Duration) *Pool {
	p.Replicas, p.ScaleAge = p.Replicas+more, age
	return p
}

// JustAskedFor is AskFor, before the MachineSet's controller has written a status.
func (p *Pool) JustAskedFor(more int32) *Pool {
	p.unseen = more
	return p.AskFor(more, time.Second)
}

// Outdate changes the machine template at age, which leaves every worker in an old MachineSet.
func (p *Pool) Outdate(age time.Duration) *Pool {
	p.revision, p.RolloutAge = p.revision+1, age
	p.Release.Succeed(age)
	return p
}

// Surge adds a worker without asking for more, as a rollout does.
func (p *Pool) Surge(age time.Duration, stage Stage) *Worker {
	p.Replicas--
	return p.Grow(age, stage)
}

// StopAt leaves every worker of the pool at a stage.
func (p *Pool) StopAt(stage Stage, message string) *Pool {
	for _, worker := range p.Workers {
		worker.Stage, worker.Message = stage, message
	}
	return p
}

func (p *Pool) setName(set machineSet) string {
	return p.Name + "-" + p.world.random(p.Name+string(set.bootstrap)+set.suffix(), 5)
}

func (p *Pool) setAge() time.Duration { return cmp.Or(p.RolloutAge, p.Age) }

// changeAge is how long the pool has been as ready, or as short of workers, as it is now.
func (p *Pool) changeAge() time.Duration {
	var oldest time.Duration
	for _, worker := range p.Workers {
		if worker.Stage != Joined {
			oldest = max(oldest, cmp.Or(worker.LostAge, worker.Age))
		}
	}
	if p.Churning {
		return p.setAge()
	}
	return cmp.Or(oldest, p.ScaleAge, p.setAge())
}

func countJoined(workers []*Worker) (joined int32) {
	for _, worker := range workers {
		if worker.Stage == Joined && !worker.dismantled() {
			joined++
		}
	}
	return joined
}

// countReady is the new-style count, which a deletion or any bad condition of the Node lowers.
func countReady(workers []*Worker) (ready int32) {
	for _, worker := range workers {
		if worker.Stage == Joined && worker.Leaving == nil && worker.PressureAge == 0 {
			ready++
		}
	}
	return ready
}

func (k *Worker) matched() bool { return k.Stage >= NodeUnready }

func (k *Worker) bootAge() time.Duration { return after(k.Age, 30*time.Second) }
func (k *Worker) joinAge() time.Duration { return after(k.Age, time.Minute) }

func (w *World) providerID(k *Worker) string {
	if w.Cluster.Foreign {
		return "openstack:///" + hexSum(k.VMName)[:32]
	}
	return "kubevirt://" + k.VMName
}

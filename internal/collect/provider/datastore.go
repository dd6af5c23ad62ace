package provider

import (
	"cmp"
	"fmt"
	"net"
	"slices"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

type dataStoreObject struct {
	Spec struct {
		Driver    string   `json:"driver"`
		Endpoints []string `json:"endpoints"`
	} `json:"spec"`
	Status read.BothStyles `json:"status"`
}

// checkDatastore returns the problem of Kamaji's DataStore, or nil. Its impact is Down if its members cannot answer.
func (t *Reader) checkDatastore(name string) *facts.Problem {
	ref := read.Ref(source.DataStore, "", name)
	object := read.Get[dataStoreObject](t.Management, ref)
	if object.IsAbsent() {
		p := newProblem(facts.NotFoundEvidence(ref), "%s, in which it keeps its objects, does not exist.", ref)
		p.StepAt(ref, "Bring it back. On Cozystack, the etcd release of that tenant makes it. These exist:", "get", ref.Type())
		return p
	}
	store := cmp.Or(object.OrZero(), &dataStoreObject{})
	var service facts.Ref
	isEtcd := store.Spec.Driver == "etcd"
	if object.IsUnknown() {
		service, isEtcd = t.EtcdOfDatastore(name)
	} else if len(store.Spec.Endpoints) > 0 {
		service = serviceAt(store.Spec.Endpoints[0])
	}
	what := "datastore"
	if isEtcd {
		what = "etcd"
	}
	listed, backend := readMembers(t.Management, service)
	members, isListed := listed.Get()
	unready := read.FirstSet(failing(store.Status)...)
	var p *facts.Problem
	switch ready := members.CountReady(); {
	// etcd needs a majority.
	case isListed && (ready == 0 || isEtcd && 2*ready <= len(members)):
		evidence := service.Field("spec.selector",
			fmt.Sprintf("selects %d Pods, of which %d are ready", len(members), ready)).As("DatastoreDown")
		if len(members) == 0 && backend.IsAbsent() {
			evidence = facts.NotFoundEvidence(service)
		}
		p = newProblem(evidence, "Its %s, behind %s, has no running member in namespace %s.", what, ref, service.Namespace)
		p.Impact = facts.Down
		p.StepAt(service, "Find out why the "+what+" has no Pods, starting with its operator.",
			"get", "statefulsets,pods,events")
	case unready.IsFalse():
		p = newProblem(unready.Evidence(ref), "%s, its %s, is not ready: %s.", ref, what,
			cmp.Or(unready.Message, unready.Reason))
		p.StepDescribe(ref)
	default:
		return nil
	}
	p.Causes = members.Problems()
	return p
}

// readMembers finds the Pods of a datastore, if its Service is in the management cluster.
func readMembers(api read.API, service facts.Ref) (members facts.Fact[facts.Pods], backend facts.Fact[kube.Backend]) {
	if service.IsZero() {
		return members, backend
	}
	if backend = kube.ReadBackend(api, service); !backend.IsAbsent() {
		return backend.OrZero().Pods, backend
	}
	// Without a Service, the members are known by the name that it would have had.
	return kube.FindPods(api, service.Namespace, func(pod *kube.Pod) bool {
		return pod.Owner.Kind != source.Job.Name && strings.HasPrefix(pod.Ref.Name, service.Name+"-")
	}), backend
}

// serviceAt returns the Service in an address such as etcd-0.etcd-headless.tenant-root.svc:2379, or zero.
func serviceAt(endpoint string) facts.Ref {
	host, _, _ := net.SplitHostPort(endpoint)
	parts := strings.Split(host, ".")
	at := slices.Index(parts, "svc")
	if at < 2 {
		return facts.Ref{}
	}
	return read.Ref(source.Service, parts[at-1], parts[at-2])
}

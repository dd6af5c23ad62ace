package provider

import (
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

// readDatastore follows Kamaji's DataStore to the Pods that serve it, if they run in the management cluster.
func (t *Reader) readDatastore(name string) facts.Datastore {
	api := t.Management
	store := facts.Datastore{Ref: api.Ref(source.DataStore, "", name)}
	object := read.Get[dataStoreObject](api, store.Ref)
	store.Exists = object.Exists()
	if found, isRead := object.Get(); isRead {
		store.IsEtcd, store.Unsettled = found.Spec.Driver == "etcd", read.FirstSet(failing(found.Status)...)
		if len(found.Spec.Endpoints) > 0 {
			store.ServiceRef = serviceAt(found.Spec.Endpoints[0])
		}
	} else if object.IsUnknown() {
		store.ServiceRef, store.IsEtcd = t.EtcdOfDatastore(name)
	}
	if store.ServiceRef.IsZero() {
		return store
	}
	backend := kube.ReadBackend(api, store.ServiceRef)
	store.Service, store.Pods = backend.Exists(), backend.OrZero().Pods
	// Without a Service, the members are known by the name that it would have had.
	if backend.IsAbsent() {
		store.Pods = kube.FindPods(api, store.ServiceRef.Namespace, func(pod *kube.Pod) bool {
			return pod.Owner.Kind != source.Job.Name && strings.HasPrefix(pod.Ref.Name, store.ServiceRef.Name+"-")
		})
	}
	return store
}

// serviceAt returns the Service in an address such as etcd-0.etcd-headless.tenant-root.svc:2379, or zero.
func serviceAt(endpoint string) facts.Ref {
	host, _, _ := net.SplitHostPort(endpoint)
	parts := strings.Split(host, ".")
	at := slices.Index(parts, "svc")
	if at < 2 {
		return facts.Ref{}
	}
	return read.RefIn(facts.Management, source.Service, parts[at-1], parts[at-2])
}

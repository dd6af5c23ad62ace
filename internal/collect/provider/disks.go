package provider

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// dataVolume has what is read from one of CDI's DataVolumes.
type dataVolume struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Status   struct {
		Phase        string          `json:"phase"`
		Progress     string          `json:"progress"`
		RestartCount int             `json:"restartCount"`
		Conditions   read.Conditions `json:"conditions"`
	} `json:"status"`
}

var cdiController = capi.Operator{Labels: "app=containerized-data-importer", Name: "cdi-deployment"}

func (t *Reader) readDisks(namespace string, templates []read.Head) []facts.Disk {
	api := t.Management
	return read.Map(templates, func(template read.Head) facts.Disk {
		disk := facts.Disk{Ref: api.Ref(source.DataVolume, namespace, template.Metadata.Name)}
		disk.Status = facts.Map(read.Get[dataVolume](api, disk.Ref), func(object *dataVolume) facts.DiskStatus {
			status := &object.Status
			return facts.DiskStatus{
				Created: object.Metadata.CreationTimestamp.Time, Phase: status.Phase, Progress: status.Progress, Restarts: status.RestartCount,
				Ready: status.Conditions.Get("Ready"), Bound: status.Conditions.Get("Bound"), Running: status.Conditions.Get("Running"),
			}
		})
		if !disk.Imported() && !disk.Status.IsAbsent() {
			readImport(api, &disk)
		}
		if status, isRead := disk.Status.Get(); isRead && (status.Phase == "" || awaitsImporter(&disk)) {
			disk.Operator = t.ReadStoppedOperator(cdiController)
		}
		return disk
	})
}

// awaitsImporter reports whether the disk has its volume, and CDI has made no Pod to fill it.
func awaitsImporter(disk *facts.Disk) bool {
	return disk.Importer.IsAbsent() && len(disk.Claims) == 0 && !disk.Warning.IsPresent()
}

// listedClaim is enough to tell which claims are a disk's.
type listedClaim struct {
	name, uid string
	bound     bool
}

func readImport(api read.API, disk *facts.Disk) {
	namespace := disk.Ref.Namespace
	query := source.Query{Kind: source.PersistentVolumeClaim, Namespace: namespace}
	listed, _ := read.ListSome(api, query, func(claim *corev1.PersistentVolumeClaim) listedClaim {
		return listedClaim{claim.Name, string(claim.UID), claim.Status.Phase == corev1.ClaimBound}
	})
	find := func(name string) (listedClaim, bool) {
		if at := slices.IndexFunc(listed, func(claim listedClaim) bool { return claim.name == name }); at >= 0 {
			return listed[at], true
		}
		return listedClaim{}, false
	}
	// With a CSI driver CDI imports into a claim of its own, and the disk's stays Pending until that is done.
	own, _ := find(disk.Ref.Name)
	prime, _ := find("prime-" + own.uid)
	target := cmp.Or(prime.name, disk.Ref.Name)
	for _, name := range []string{target, target + "-scratch"} {
		if claim, exists := find(name); !exists || claim.bound {
			continue
		}
		if claim := kube.Check(api, api.Ref(source.PersistentVolumeClaim, namespace, name)).OrZero(); claim != nil {
			disk.Claims = append(disk.Claims, claim)
		}
	}
	targetRef := api.Ref(source.PersistentVolumeClaim, namespace, target)
	disk.Importer = findPod(api, namespace, func(pod *kube.Pod) bool {
		return pod.Ref.Name == "importer-"+target || pod.Owner == targetRef
	})
	for _, about := range []facts.Ref{targetRef, api.Ref(source.PersistentVolumeClaim, namespace, disk.Ref.Name), disk.Ref} {
		if disk.Warning = kube.LastWarning(api, about); disk.Warning.IsPresent() {
			return
		}
	}
}

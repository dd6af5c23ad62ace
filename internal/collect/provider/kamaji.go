package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

const kamajiKubeconfigSuffix = "-admin-kubeconfig"

var kamajiOperator = capi.Operator{Labels: "app.kubernetes.io/name=kamaji,app.kubernetes.io/component=controller-manager"}

// KamajiControlPlaneOf returns the control plane that publishes its kubeconfig in a Secret of this name, or "".
func KamajiControlPlaneOf(secret string) string {
	if controlPlane, isKamaji := strings.CutSuffix(secret, kamajiKubeconfigSuffix); isKamaji {
		return controlPlane
	}
	return ""
}

// kamajiName is what Kamaji names its Secrets, Service and Pods after: the control plane. While the Cluster is unread
// it is taken to be the Cluster's name, as in Cozystack.
func kamajiName(cluster, controlPlane facts.Ref) string {
	return cmp.Or(controlPlane.Name, cluster.Name)
}

func findKamajiKubeconfig(ctx context.Context, management source.Reader, cluster, controlPlane facts.Ref) KubeconfigLookup {
	name := kamajiName(cluster, controlPlane)
	secret := read.Ref(source.Secret, cluster.Namespace, name+kamajiKubeconfigSuffix)
	lookup := lookUpKubeconfig(ctx, management, secret,
		[]string{"super-admin.conf", "super-admin.svc"}, []string{"admin.conf", "admin.svc"})
	if lookup.Err != nil && (controlPlane.IsZero() || !errors.Is(lookup.Err, source.ErrNotFound)) {
		if fallback := findContractKubeconfig(ctx, management, cluster); fallback.Err == nil {
			fallback.isFallback = !errors.Is(lookup.Err, source.ErrNotFound)
			lookup = fallback
		}
	}
	lookup.Target.ControlPlane = name
	return lookup
}

type tenantControlPlane struct {
	Status struct {
		KubernetesResources struct {
			Version struct {
				Status string `json:"status"`
			} `json:"version"`
		} `json:"kubernetesResources"`
	} `json:"status"`
}

// readKamajiCauses reads what the status does not show. Kamaji runs a control plane as Pods of the management cluster.
func (t *Reader) readKamajiCauses(object *ControlPlaneObject, plane *facts.ControlPlane) {
	api, ref := t.Management, t.Facts.ControlPlaneRef()
	service := read.Ref(source.Service, ref.Namespace, ref.Name)
	read.Together(
		func() {
			own := api.Ref(source.TenantControlPlane, ref.Namespace, ref.Name)
			object, known := read.Get[tenantControlPlane](api, own).Get()
			if known {
				state := object.Status.KubernetesResources.Version.Status
				plane.State = own.Field("status.kubernetesResources.version.status", state)
			}
			// Kamaji serves its own webhooks, and renews the certificates.
			if known && plane.State.Message == "" || webhookDown(plane) || t.Facts.Admin.ExpiredBy(t.Now) {
				plane.Operator = t.ReadStoppedOperator(kamajiOperator)
			}
		},
		func() {
			// Kamaji makes the Deployment and the Service last, so one that is missing is only a step not reached.
			deployment := api.Ref(source.Deployment, ref.Namespace, ref.Name)
			plane.Deployment = kube.Check(api, deployment).OrZero()
			plane.Pods = kube.PodsOf(api, deployment)
		},
		func() {
			if !plane.Initialized {
				plane.Service = kube.Check(api, service).OrZero()
			}
		},
	)
	if !plane.Initialized && len(plane.Pods) == 0 && plane.Service == nil {
		plane.Service = lacksIP(api, service)
	}
	if name := object.Spec.DataStoreName; name != "" && plane.Pods.CountReady() == 0 {
		plane.Datastore = t.checkDatastore(name)
	}
}

// lacksIP returns the problem of a LoadBalancer that has only a hostname, or nil. Kamaji says why only in its log.
func lacksIP(api read.API, ref facts.Ref) *facts.Problem {
	service, isRead := read.Get[corev1.Service](api, ref).Get()
	if !isRead {
		return nil
	}
	given := service.Status.LoadBalancer.Ingress
	if len(given) == 0 || given[0].IP != "" {
		return nil
	}
	hostname := given[0].Hostname
	evidence := ref.Field("status.loadBalancer.ingress", hostname)
	p := newProblem(evidence, "%s was given the hostname %s, and Kamaji needs an IP address.", ref, hostname)
	p.Reason, p.Rank = "LoadBalancerHasNoIP", facts.CannotRun
	p.StepAt(ref, "Give the load balancer a fixed IP address, and put that in the KamajiControlPlane's spec.network.serviceAddress.")
	return p
}

// readKamajiService reads the Service that Kamaji names after the control plane.
func (t *Reader) readKamajiService() {
	if !t.usesKamaji() {
		return
	}
	endpoint := &t.Facts.Endpoint
	name := kamajiName(t.Facts.ClusterRef, t.Facts.ControlPlaneRef())
	ref := read.Ref(source.Service, t.Facts.ClusterRef.Namespace, name)
	endpoint.ServiceRef = ref
	endpoint.Service = facts.Map(read.Get[corev1.Service](t.Management, ref), func(service *corev1.Service) facts.Service {
		reduced := facts.Service{Host: fmt.Sprintf("%s.%s.svc", ref.Name, ref.Namespace), Addresses: service.Spec.ClusterIPs}
		if len(reduced.Addresses) == 0 && service.Spec.ClusterIP != "" {
			reduced.Addresses = []string{service.Spec.ClusterIP}
		}
		for _, ingress := range service.Status.LoadBalancer.Ingress {
			reduced.Addresses = append(reduced.Addresses, ingress.IP)
		}
		for _, port := range service.Spec.Ports {
			reduced.Ports = append(reduced.Ports, fmt.Sprint(port.Port))
		}
		return reduced
	})
}

//go:build deadlock

package deadlock_test

import (
	"errors"
	"net"
	"regexp"
	"slices"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/lab"
)

// stepProviders lets each stand-in take one step. The last of the chain goes first, so that no object moves on twice
// and a sample falls between any two steps.
func (s *story) stepProviders() {
	s.joinWorkers()
	s.startVMs()
	s.writeTalosData()
	s.startControlPlane()
}

// providerObject has what the stand-ins read of a provider's object.
type providerObject struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Data string `json:"data"`
	} `json:"spec"`
	Status struct {
		Ready bool `json:"ready"`
	} `json:"status"`
}

// unready lists the objects of a kind that Cluster API has adopted, and that are not yet ready.
func (s *story) unready(apiVersion, kind string) []providerObject {
	return slices.DeleteFunc(list[providerObject](s, apiVersion, kind), func(object providerObject) bool {
		return object.Status.Ready || len(object.OwnerReferences) == 0
	})
}

func (s *story) machines() []clusterv1.Machine {
	return list[clusterv1.Machine](s, clusterv1.GroupVersion.String(), "Machine")
}

const controlPlane = `
apiVersion: v1
kind: Secret
metadata: {name: %[1]s-ca, labels: {cluster.x-k8s.io/cluster-name: %[1]s}}
stringData: {ca.crt: %[2]q, tls.crt: %[2]q, tls.key: %[3]q}
---
apiVersion: v1
kind: Secret
metadata: {name: %[1]s-admin-kubeconfig}
stringData: {super-admin.conf: %[4]q, super-admin.svc: %[4]q}
---
apiVersion: v1
kind: Secret
metadata: {name: %[1]s-kubeconfig, labels: {cluster.x-k8s.io/cluster-name: %[1]s}}
type: cluster.x-k8s.io/secret
stringData: {value: %[4]q}
---
apiVersion: v1
kind: Service
metadata: {name: %[1]s}
spec: {ports: [{name: kube-apiserver, port: 6443}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubevirtCluster
metadata: {name: %[1]s}
spec: {controlPlaneEndpoint: {host: %[5]s, port: %[6]s}}
status: {ready: true}
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
kind: KamajiControlPlane
metadata: {name: %[1]s}
status:
  {ready: true, initialized: true, externalManagedControlPlane: true, version: v1.34.3,
   replicas: 1, readyReplicas: 1, updatedReplicas: 1}
`

// startControlPlane stands in for Kamaji: it publishes the story's tenant, which already runs.
func (s *story) startControlPlane() {
	for _, plane := range s.unready("controlplane.cluster.x-k8s.io/v1alpha1", "KamajiControlPlane") {
		host, port, err := net.SplitHostPort(s.tenant.Address())
		require.NoError(s.t, err)
		ca, kubeconfig := s.tenant.CA(), s.tenant.Kubeconfig("")
		require.NoError(s.t, s.apply(s.t.Context(), controlPlane, plane.Name, ca.Cert, ca.Key, kubeconfig, host, port))
	}
}

const talosData = `
apiVersion: v1
kind: Secret
metadata: {name: %[1]s-bootstrap-data, labels: {cluster.x-k8s.io/cluster-name: %[2]s}}
stringData: {value: %[3]q}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfig
metadata: {name: %[1]s}
status: {ready: true, dataSecretName: %[1]s-bootstrap-data}
`

// writeTalosData stands in for the Talos bootstrap provider, which never touches the tenant.
func (s *story) writeTalosData() {
	for _, config := range s.unready("bootstrap.cluster.x-k8s.io/v1alpha3", "TalosConfig") {
		require.NoError(s.t, s.apply(s.t.Context(), talosData, config.Name, releaseName, config.Spec.Data))
	}
}

const runningVM = `
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata:
  name: %[1]s
  labels: {cluster.x-k8s.io/cluster-name: %[2]s}
  ownerReferences:
  - {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1, kind: KubevirtMachine, name: %[1]s, uid: %[3]q}
status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: %[4]q}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubevirtMachine
metadata: {name: %[1]s}
spec: {providerID: "kubevirt://%[1]s"}
status: {ready: true}
`

// startVMs stands in for KubeVirt and its provider. A VM starts once its Machine has bootstrap data.
func (s *story) startVMs() {
	machines := s.machines()
	for _, vm := range s.unready("infrastructure.cluster.x-k8s.io/v1alpha1", "KubevirtMachine") {
		if slices.ContainsFunc(machines, func(machine clusterv1.Machine) bool {
			return machine.Spec.InfrastructureRef.Name == vm.Name && machine.Spec.Bootstrap.DataSecretName != nil
		}) {
			now := time.Now().UTC().Format(time.RFC3339)
			require.NoError(s.t, s.apply(s.t.Context(), runningVM, vm.Name, releaseName, vm.UID, now))
		}
	}
}

// tokenInData finds the token in both kubeadm's and Talos's bootstrap data.
var tokenInData = regexp.MustCompile(`token: ([a-z0-9]{6}\.([a-z0-9]{16}))`)

// joinWorkers stands in for the guests. Each that has no Node tries TLS bootstrap, with the token in its own data.
func (s *story) joinWorkers() {
	s.refused = 0
	for _, machine := range s.machines() {
		name := machine.Spec.InfrastructureRef.Name
		if machine.Spec.ProviderID == "" || s.joined[name] {
			continue
		}
		data, err := s.secretValue(s.t.Context(), *machine.Spec.Bootstrap.DataSecretName, "value")
		require.NoError(s.t, err)
		token := tokenInData.FindStringSubmatch(data)
		require.NotNil(s.t, token, "the bootstrap data of %s has no token", name)
		s.keepSecret(token[2])
		err = s.tenant.Join(s.t.Context(), lab.Worker{Token: token[1], Name: name, ProviderID: machine.Spec.ProviderID})
		if errors.Is(err, lab.ErrUnauthorized) {
			s.refused++
			continue
		}
		require.NoError(s.t, err)
		s.joined[name] = true
	}
}

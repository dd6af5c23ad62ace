package kube

import (
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// convention is where one kind differs from what the default check assumes. It is data, never code.
type convention struct {
	// mainConditions are faults when False, as Ready is. ignoredConditions never are.
	mainConditions, ignoredConditions []string
	// states are the fields of its status that must have one of a few values.
	states []state
	// stopsUnasked are the phases and conditions that look deliberate, and that this kind also enters by itself.
	stopsUnasked []string
	// owns are the custom kinds that it makes, and that say more than it does.
	owns []source.Kind
	uses []use
	// hasOwnDiagnosis says that what it owns is followed elsewhere, as a tenant cluster's Machines are.
	hasOwnDiagnosis bool
}

type state struct {
	path  string
	sound []string
	// message is the field that explains any other value.
	message string
}

// use is a path in a spec that names another object.
type use struct {
	path string
	kind source.Kind
}

func isTrue(path string) state { return state{path: path, sound: []string{"true"}} }

var migratable = []string{"LiveMigratable", "StorageLiveMigratable"}

// conventions are by KIND.GROUP.
var conventions = map[string]convention{
	"Cluster.postgresql.cnpg.io": {mainConditions: []string{"ContinuousArchiving", "LastBackupSucceeded"}, states: []state{
		{path: "phase", sound: []string{"", "Cluster in healthy state"}, message: "phaseReason"},
	}},
	"RabbitmqCluster.rabbitmq.com": {mainConditions: []string{"ClusterAvailable", "AllReplicasReady", "ReconcileSuccess"}},
	"ClickHouseInstallation.clickhouse.altinity.com": {states: []state{
		{path: "status", sound: []string{"Completed"}, message: "error"},
	}},
	"PerconaServerMongoDB.psmdb.percona.com":    {states: []state{{path: "state", sound: []string{"ready"}, message: "message"}}},
	"FoundationDBCluster.apps.foundationdb.org": {states: []state{isTrue("health.available"), isTrue("health.healthy")}},
	"BucketClaim.objectstorage.k8s.io":          {states: []state{isTrue("bucketReady")}},
	"BucketAccess.objectstorage.k8s.io":         {states: []state{isTrue("accessGranted")}},
	"LinstorCluster.piraeus.io":                 {mainConditions: []string{"Configured"}},

	"VirtualMachine.kubevirt.io": {
		stopsUnasked: []string{"Paused"}, ignoredConditions: migratable, owns: []source.Kind{source.VirtualMachineInstance},
		uses: []use{
			{"template.spec.volumes.dataVolume.name", source.DataVolume},
			{"template.spec.volumes.persistentVolumeClaim.claimName", source.PersistentVolumeClaim},
		},
	},
	"VirtualMachineInstance.kubevirt.io": {stopsUnasked: []string{"Paused"}, ignoredConditions: migratable},
	// It is not Ready while it imports, or waits for a VM or an upload.
	"DataVolume.cdi.kubevirt.io": {ignoredConditions: []string{"Ready"}, states: []state{{path: "phase", sound: []string{
		"Succeeded", "WaitForFirstConsumer", "PendingPopulation", "UploadReady", "ImportInProgress", "CloneInProgress",
	}}}},

	"Certificate.cert-manager.io":        {owns: []source.Kind{source.CertificateRequest}},
	"CertificateRequest.cert-manager.io": {owns: []source.Kind{source.Order}},
	"Order.acme.cert-manager.io":         {owns: []source.Kind{source.Challenge}, states: []state{{"state", []string{"valid"}, "reason"}}},
	"Challenge.acme.cert-manager.io":     {states: []state{{"state", []string{"valid"}, "reason"}}},
}

func conventionOf(ref facts.Ref) convention {
	if facts.IsClusterAPI(ref) {
		return convention{hasOwnDiagnosis: true}
	}
	return conventions[ref.Kind+"."+ref.Group]
}

func (c convention) faults(o *anyObject) (found []fault) {
	for _, field := range c.states {
		value := ""
		for _, each := range o.Status.at(field.path) {
			value = scalar(each)
		}
		if slices.Contains(field.sound, value) {
			continue
		}
		evidence := o.ref.Field("status."+field.path, value).As("NotReady")
		if message := o.Status.text(field.message); message != "" {
			evidence.Reason, evidence.Message = value, message
		} else if value == "" {
			evidence.Message = "not set"
		}
		found = append(found, fault{Evidence: evidence, name: evidence.Field, isSpecific: true})
	}
	return found
}

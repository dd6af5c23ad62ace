package provider

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func vmThatSays(status string) string {
	return object("kubevirt.io/v1", "VirtualMachine", "w", "creationTimestamp: 48h ago",
		"spec: {dataVolumeTemplates: [{metadata: {name: root}}]}, status: {printableStatus: "+status+"}")
}

func instanceOf(age, status string) string {
	return object("kubevirt.io/v1", "VirtualMachineInstance", "w",
		"creationTimestamp: "+age+" ago, labels: {cluster.x-k8s.io/cluster-name: shop}", "status: {"+status+"}")
}

func warningOf(kind, name, rest string) string {
	return object("v1", "Event", "event", "", fmt.Sprintf("type: Warning, involvedObject: {kind: %s, name: %s}, %s", kind, name, rest))
}

type vmCase struct {
	name, want string
	objects    []string
}

func checkVMs(t *testing.T, given []string, cases []vmCase) {
	t.Helper()
	worker := &facts.Worker{
		Ref: read.RefIn(facts.Management, source.Machine, "a", "w"), Created: now.Add(-48 * time.Hour),
		InfraRef: read.RefIn(facts.Management, source.KubevirtMachine, "a", "w"),
	}
	for _, c := range cases {
		vm, isRead := readerOf(t, append(c.objects, given...)...).ReadVM(worker).Get()
		assert.True(t, isRead, c.name)
		assert.Regexp(t, c.want, wordsOf(vm.Problem), c.name)
	}
}

func TestADiskWaitsForWhatReportsAnError(t *testing.T) {
	disk := func(status string) string {
		return object("cdi.kubevirt.io/v1beta1", "DataVolume", "root", "", "status: {"+status+"}")
	}
	importing := disk("phase: ImportInProgress")
	running := func(progress string) string {
		return disk("phase: ImportInProgress, progress: '" + progress + "', conditions: [{type: Running, status: 'True'}]")
	}
	claim := object("v1", "PersistentVolumeClaim", "root", "", "spec: {storageClassName: fast}, status: {phase: Pending}")
	class := func(mode string) string {
		return "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, volumeBindingMode: " + mode + "}"
	}
	importer := func(status string) string { return object("v1", "Pod", "importer-root", "", status) }
	failed := func(message string) []string {
		return []string{running("0.00%"), importer("status: {phase: Running, conditions: [{type: Ready, status: 'True'}], " +
			"containerStatuses: [{name: main, restartCount: 2, lastState: {terminated: {exitCode: 1, message: '" + message + "'}}}]}")}
	}
	refused := warningOf("DataVolume", "root", "reason: ErrExceededQuota, message: 'exceeded quota: disks'")
	const onlyDisk = `^VirtualMachine > DataVolume\. `
	checkVMs(t, []string{vmThatSays("Provisioning")}, []vmCase{
		{"imported", `^VirtualMachine\. `, []string{disk("phase: Succeeded")}},
		{"importing", onlyDisk, []string{importing}},
		{"its own error", onlyDisk + `.*got 404.*image's URL`, []string{disk("conditions: [{type: Running, status: 'False', message: got 404}]")}},
		{"a claim that binds late", onlyDisk, []string{importing, claim, class("WaitForFirstConsumer")}},
		{"a pending claim", `DataVolume > PersistentVolumeClaim`, []string{importing, claim, class("Immediate")}},
		{"a refusal", `DataVolume > DataVolume.*exceeded quota.*describe resourcequotas`, []string{importing, refused}},
		{"a refusal that is over", onlyDisk, []string{importing, refused, importer(readyPod)}},
		{"a retry that advances", onlyDisk, []string{running("40.2%"), failed("got 503")[1]}},
		{"a failing server", `> Pod.*got 503.*server is failing`, failed("got 503")},
		{"an unknown host", `> Pod.*no such host.*DNS`, failed("dial tcp: lookup images: no such host")},
		{"an unknown CA", `> Pod.*x509.*trust the certificate`, failed("x509: unknown authority")},
		{"a small disk", `> Pod.*restart count is 2.*larger disk`, failed("write: no space left on device")},
		{"an importer that starts", onlyDisk, []string{importing, importer("status: {phase: Pending}")}},
		{"an importer that cannot", `DataVolume > Pod`, []string{importing, importer(unpulledPod)}},
	})
}

func TestAnInstanceWaitsForItsOwnPodAndItsHost(t *testing.T) {
	scheduled := instanceOf("1h", "phase: Scheduled, nodeName: srv2")
	launcher := func(age, status string) string {
		return object("v1", "Pod", "virt-launcher-w-abcde", "creationTimestamp: "+age+
			" ago, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: w}]", status)
	}
	handler := func(status string) string {
		return object("v1", "Pod", "virt-handler-1", "labels: {kubevirt.io: virt-handler}", "spec: {nodeName: srv2}, "+status)
	}
	const onlyInstance, itsPod = `^VirtualMachine > VirtualMachineInstance\. `, `VirtualMachineInstance > Pod`
	checkVMs(t, []string{vmThatSays("Starting")}, []vmCase{
		{"no instance", `^VirtualMachine\. `, nil},
		{"no handler", onlyInstance + `.*virt-handler on host srv2.*spec.nodeName=srv2`, []string{scheduled}},
		{"a launcher that starts", onlyInstance, []string{scheduled, launcher("1h", "status: {phase: Pending}")}},
		{"a launcher that cannot", itsPod, []string{scheduled, launcher("1h", unpulledPod)}},
		{"an earlier instance's launcher", onlyInstance, []string{scheduled, launcher("48h", unpulledPod)}},
		{"a ready handler", onlyInstance + `.*logs virt-handler-1`, []string{scheduled, handler(readyPod)}},
		{"a failing handler", itsPod, []string{scheduled, handler(unpulledPod)}},
		{"no host", `0/3 nodes.*what the scheduler names`, []string{
			instanceOf("1h", "conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: 0/3 nodes are available}]"),
		}},
		{"paused", `IOError.*unpause vmi w.*virtctl`, []string{
			instanceOf("1h", "phase: Running, conditions: [{type: Paused, status: 'True', reason: PausedIOError}]"),
		}},
	})
	checkVMs(t, nil, []vmCase{{"stopped", `is Stopped.*start w.*virtctl`, []string{vmThatSays("Stopped")}}})
}

func TestARunningVMIsNotUpUntilItOutlastsItsCrashes(t *testing.T) {
	upFor := func(minutes, crashes int) []string {
		return []string{instanceOf(fmt.Sprint(minutes, "m"), "phase: Running"), warningOf("VirtualMachineInstance", "w", fmt.Sprintf(
			"reason: Stopped, count: %d, firstTimestamp: %dm ago, lastTimestamp: %dm ago", crashes, minutes+15, minutes))}
	}
	evicted := func(message string) []string {
		return []string{warningOf("Pod", "virt-launcher-w-abcde", "reason: Evicted, lastTimestamp: 1m ago, message: "+message)}
	}
	const ended = `what became of its instances`
	checkVMs(t, []string{vmThatSays("Starting")}, []vmCase{
		{"two crashes", `^fine`, upFor(1, 2)},
		{"three crashes", ended, upFor(1, 3)},
		{"up for a while", ended, upFor(9, 3)},
		{"up for long enough", `^fine`, upFor(11, 3)},
		{"out of storage", `ephemeral.*raise its limit`, evicted("ephemeral local storage usage exceeds")},
		{"out of memory", `OOMKilled.*more memory`, evicted("OOMKilled")},
	})
}

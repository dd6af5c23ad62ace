package needs_test

import (
	"testing"
	"time"

	"cozy-diagnose/internal/facts"
)

var instanceRef = clRef("kubevirt.io", "VirtualMachineInstance", "w")

func onVM(edit func(*facts.VM)) clEdit {
	return func(f *clFacts) {
		vm := f.worker().VM.OrZero()
		edit(&vm)
		f.worker().VM = facts.Known(vm)
	}
}

func vmThatSays(status string) clEdit {
	return clAll(silentWorker, onVM(func(vm *facts.VM) {
		ref := clRef("kubevirt.io", "VirtualMachine", "w")
		*vm = facts.VM{Ref: ref, Definition: facts.Known(facts.VirtualMachine{Ref: ref, Created: clLong, Status: status})}
	}))
}

func TestADiskWaitsForWhatReportsAnError(t *testing.T) {
	disk := func(edit func(*facts.Disk)) clEdit {
		return clAll(vmThatSays("Provisioning"), onVM(func(vm *facts.VM) {
			vm.Disks = []facts.Disk{{Ref: clRef("cdi.kubevirt.io", "DataVolume", "root"), Status: facts.Known(facts.DiskStatus{Phase: "ImportInProgress"})}}
			edit(&vm.Disks[0])
		}))
	}
	importing := disk(func(*facts.Disk) {})
	claim := func(reason string, rank facts.Rank) clEdit {
		return disk(func(d *facts.Disk) {
			d.Claims = []*facts.Problem{{Object: clRef("", "PersistentVolumeClaim", "root"), Reason: reason, Rank: rank}}
		})
	}
	refused := func(importer facts.Fact[facts.Pod]) clEdit {
		return disk(func(d *facts.Disk) {
			d.Warning, d.Importer = facts.Known(facts.Event{Warning: true, Reason: "ErrExceededQuota"}), importer
		})
	}
	retried := func(progress string) clEdit {
		return disk(func(d *facts.Disk) {
			d.Status = facts.Known(facts.DiskStatus{Progress: progress, Running: facts.Condition{Status: "True"}})
			d.Importer = facts.Known(facts.Pod{Ready: true, Restarts: 1, LastExit: facts.Exit{Code: 1}})
		})
	}
	importer := func(rank facts.Rank) clEdit {
		return disk(func(d *facts.Disk) { d.Importer = facts.Known(clPod("importer", "", rank)) })
	}
	clCheck(t, []clCase{
		{"VMUp > Imported", disk(func(d *facts.Disk) { d.Status = facts.Known(facts.DiskStatus{Phase: "Succeeded"}) }), importing},
		{"Joined > Runs?", importing, disk(func(d *facts.Disk) { d.Status = facts.Unknown[facts.DiskStatus]("not saved") })},
		{"Imported > Works", claim(facts.ReasonWaitForFirstConsumer, facts.Starting), claim("ClaimPending", facts.Starting)},
		{"Imported > ImportBegins", refused(facts.Known(facts.Pod{Ready: true})), refused(facts.Absent[facts.Pod]())},
		{"Imported > ImportEnds", retried("40.2%"), retried("0.00%")},
		{"Imported > Works", importer(facts.Starting), importer(facts.CannotRun)},
	})
}

func TestAnInstanceWaitsForItsOwnPodAndItsHost(t *testing.T) {
	starting := clAll(vmThatSays("Starting"), onVM(func(vm *facts.VM) {
		vm.Instance = facts.Known(facts.Instance{Ref: instanceRef, Created: clHour, Phase: "Scheduled"})
	}))
	launcher := func(rank facts.Rank, created time.Time) clEdit {
		return onVM(func(vm *facts.VM) {
			vm.Launchers = facts.Pods{clPod("launcher", "", rank)}
			vm.Launchers[0].Created = created
		})
	}
	handler := func(pod facts.Pod) clEdit { return onVM(func(vm *facts.VM) { vm.Handler = facts.Known(pod) }) }
	clCheck(t, []clCase{
		{"VMUp > InstanceUp", vmThatSays("Starting"), starting},
		{"InstanceUp > Works", clAll(starting, launcher(facts.Starting, clHour)), launcher(facts.CannotRun, clHour)},
		{"InstanceUp > Works", clAll(starting, launcher(facts.CannotRun, clLong)), launcher(facts.CannotRun, clHour)},
		{"InstanceUp > Works", clAll(starting, handler(facts.Pod{Ready: true})), handler(clCrashingPod("virt-handler"))},
	})
}

func TestARunningVMIsNotUpUntilItOutlastsItsCrashes(t *testing.T) {
	upFor := func(uptime time.Duration, crashes int) clEdit {
		return clAll(silentWorker, onVM(func(vm *facts.VM) {
			vm.Since = clNow.Add(-uptime)
			vm.Instance = facts.Known(facts.Instance{Ref: instanceRef, Created: vm.Since, Phase: "Running"})
			vm.Events = []facts.Event{{About: instanceRef, Warning: true, Reason: "Stopped", Count: crashes, First: vm.Since.Add(-15 * time.Minute), At: vm.Since}}
		}))
	}
	clCheck(t, []clCase{
		{"VMUp > KeepsRunning", upFor(time.Minute, 2), upFor(time.Minute, 3)},
		{"VMUp > KeepsRunning", upFor(11*time.Minute, 3), upFor(9*time.Minute, 3)},
	})
}

package scenario

import "time"

var _ = register(storageScenarios)

// storageScenarios are actions that began and did not end.
func storageScenarios() []Scenario {
	return []Scenario{
		flux("upgrade-within-long-timeout", func(_ *World, r *Release) Want {
			const age = 25 * time.Minute
			r.SetTimeout(time.Hour).Run(age).Workload().Break(age, Starting())
			return progressing()
		}).against("A record in pending-upgrade is stuck."),
		flux("upgrade-pending-past-timeout", func(_ *World, r *Release) Want {
			return blocked("ReleaseStorageStuck").mentioning(r.Run(stuck).RecordName(2), "pending-upgrade")
		}),
		flux("eleventh-revision-pending", func(_ *World, r *Release) Want {
			for days := 9; days > 0; days-- {
				r.Succeed(time.Duration(days) * day / 2)
			}
			return blocked("ReleaseStorageStuck").mentioning(r.Run(stuck).RecordName(11))
		}).against("The newest record is the last in alphabetical order."),
		flux("uninstall-interrupted", func(_ *World, r *Release) Want {
			r.latest().Status = statusUninstalling
			r.FailEarly(time.Minute, Refused("%q has no deployed releases", r.HelmName()))
			return blocked("ReleaseStorageStuck").mentioning(r.RecordName(1), statusUninstalling)
		}),
		flux("deletion-blocked", func(_ *World, r *Release) Want {
			r.Delete(stuck, r.Name+"-final-backup", NoRoom())
			return blocked("DeletionBlocked").mentioning(r.Name + "-final-backup")
		}),
		flux("deletion-under-way", func(_ *World, r *Release) Want {
			r.Delete(young, r.Name+"-final-backup", PodFault{})
			return progressing()
		}),
	}
}

package scenario

import "time"

var _ = register(tokenJobScenarios)

// tokenJobScenarios cover why a missing token does not come back.
func tokenJobScenarios() []Scenario { return append(deadlockScenarios(), lostJobScenarios()...) }

func deadlocked(w *World) Want {
	return blocked("BootstrapTokenMissing", "HookBehindWait").inCycle().fixable().
		mentioning(w.Cluster.Token.SecretName(), w.Cluster.TokenJob.Name).without("oidc-bootstrap")
}

func deadlockScenarios() []Scenario {
	return []Scenario{
		tenant("deadlock", settled, func(w *World) Want { return deadlocked(w.Deadlock()) }).
			against("The failing CNI release or the health check, being the reddest, is the cause."),
		tenant("deadlock-during-attempt", 40*day, func(w *World) Want {
			w.Deadlock().Release.Create(w.Cluster.Age).KeepTrying(w.Cluster.Age, w.WaitTimeout())
			return deadlocked(w)
		}).against("A release that says Progressing only needs time."),
		tenant("deadlock-before-first-timeout", young, func(w *World) Want { return deadlocked(w.Deadlock()) }),
		tenant("deadlock-unnamed-timeout", stuck, func(w *World) Want {
			return deadlocked(w.Deadlock().FailRelease(UnnamedTimeout()))
		}),
		tenant("deadlock-one-replica", stuck, func(w *World) Want {
			w.Pool().Resize(1)
			return deadlocked(w.Deadlock()).mentioning(w.Cluster.Addons[0].Name)
		}).against("A MachineDeployment that is Ready has a Node."),
		tenant("deadlock-workers-in-pool-release", stuck, func(w *World) Want {
			w.Pool().Resize(0)
			w.AddPoolRelease("batch", 2)
			return deadlocked(w.Deadlock())
		}),
		tenant("deadlock-on-invalid-token", stuck, func(w *World) Want {
			w.WorkersNeverJoined().SetTokenKey("auth-extra-groups", "").WaitForWorkers()
			return blocked("BootstrapTokenInvalid", "HookBehindWait").inCycle().replaceable()
		}),
		tenant("deadlock-tenant-unread", stuck, func(w *World) Want {
			w.Deadlock().HideTenant()
			return unknown()
		}).against("Machines in Provisioned beside running VMs prove that the token is missing."),
		tenant("deadlock-just-unblocked", stuck, func(w *World) Want {
			w.Deadlock().AcceptToken(w.Cluster.Token, 20*time.Second)
			return progressing()
		}),
		tenant("deadlock-recovered", stuck, func(w *World) Want {
			w.Deadlock().AcceptToken(w.Cluster.Token, young)
			w.Pool().StopAt(Joined, "")
			for _, r := range w.Releases {
				r.Create(stuck).Succeed(time.Minute)
			}
			return healthy()
		}),
		tenant("wait-on-and-only-an-innocent-hook", stuck, func(w *World) Want {
			w.UseFixedChart().WorkersNeverJoined().WaitForWorkers()
			return blocked("WorkerSilent").without("oidc-bootstrap")
		}).against("Whichever post hook has not run is the one being waited for."),
		tenant("wait-on-and-token-job-failed", stuck, func(w *World) Want {
			w.UseFixedChart().Deadlock().Cluster.TokenJob.Fail(8*time.Minute, "the server could not be reached")
			return blocked("BootstrapTokenMissing", "TokenJobFailed").fixable().without("oidc-bootstrap")
		}),
		tenant("legacy-wait-ignores-workers", stuck, func(w *World) Want {
			w.Deadlock().Release.UseLegacyWait().Workload().Fault = ImagePullFails()
			w.FailRelease(LegacyTimeout())
			return blocked("BootstrapTokenMissing", "HookNeverReached", "WorkloadNotReady").fixable().mentioning("ImagePullBackOff")
		}),
	}
}

func lostJobScenarios() []Scenario {
	denied := func(w *World) Failure { return Refused("%s", w.Denial("policy")+"a cost-centre label is required") }
	return []Scenario{
		tenant("token-hook-running", young, func(w *World) Want {
			job := w.WorkersNeverJoined().DeleteToken().Cluster.TokenJob
			job.Start(young, PodFault{})
			w.Release.Create(young).RunHook(young, job.Name)
			return progressing()
		}),
		tenant("token-job-running", young, func(w *World) Want {
			w.UseFixedChart().WorkersNeverJoined().DeleteToken().Cluster.TokenJob.Start(young, PodFault{})
			return progressing()
		}),
		tenant("token-job-running-with-wait-on", young, func(w *World) Want {
			w.UseFixedChart().Deadlock().Cluster.TokenJob.Start(young, PodFault{})
			return progressing()
		}),
		tenant("hook-never-reached", stuck, func(w *World) Want {
			w.WorkersNeverJoined().DeleteToken().FailRelease(denied(w))
			return blocked("BootstrapTokenMissing", "HookNeverReached", "ApplyRejected").fixable().mentioning("cost-centre")
		}).against("The chart that has the hook always deadlocks, whatever the release's wait setting."),
		tenant("hook-never-reached-invalid-token", stuck, func(w *World) Want {
			w.WorkersNeverJoined().SetTokenKey("token-id", "zzzzzz").FailRelease(denied(w))
			return blocked("BootstrapTokenInvalid", "HookNeverReached", "ApplyRejected").replaceable()
		}),
		tenant("token-job-failed", 8*time.Minute, func(w *World) Want {
			job := w.UseFixedChart().WorkersNeverJoined().DeleteToken().Cluster.TokenJob
			job.Fail(w.Cluster.Age, "the server could not be reached")
			return blocked("BootstrapTokenMissing", "TokenJobFailed").fixable().mentioning(job.Name, "BackoffLimitExceeded")
		}).against("A Ready release has done all that it should."),
		tenant("token-job-cannot-start", stuck, func(w *World) Want {
			job := w.UseFixedChart().WorkersNeverJoined().DeleteToken().Cluster.TokenJob
			job.Start(stuck, ImagePullFails())
			return blocked("BootstrapTokenMissing", "TokenJobFailed").fixable().mentioning(job.Name, "ImagePullBackOff")
		}),
		tenant("token-hook-failed", stuck, func(w *World) Want {
			job := w.WorkersNeverJoined().DeleteToken().Cluster.TokenJob
			job.Fail(young, "the server could not be reached")
			w.FailRelease(w.Release.Stalls("Job/"+job.Name).InHook("post-upgrade hooks failed", job.Name))
			return blocked("BootstrapTokenMissing", "TokenJobFailed").fixable().mentioning(job.Name)
		}),
		tenant("token-job-gone", stuck, func(w *World) Want {
			w.UseFixedChart().WorkersNeverJoined().DeleteToken()
			return blocked("BootstrapTokenMissing", "TokenJobGone").fixable()
		}),
		tenant("token-job-gone-leaving-an-event", 40*time.Minute, func(w *World) Want {
			job := w.UseFixedChart().WorkersNeverJoined().DeleteToken().Cluster.TokenJob
			w.warn(kindJob, job.Name, "BackoffLimitExceeded", backoffMessage, 25*time.Minute)
			return blocked("BootstrapTokenMissing", "TokenJobGone").fixable().mentioning(backoffMessage)
		}),
		tenant("token-hook-disabled", stuck, func(w *World) Want {
			w.WorkersNeverJoined().DeleteToken().Release.DisableHooks()
			return blocked("BootstrapTokenMissing", "TokenJobGone").fixable()
		}),
	}
}

package scenario

import "strings"

var _ = register(hostileScenarios)

// hostileScenarios hold data that cannot be parsed, or text that must not be repeated.
func hostileScenarios() []Scenario {
	return []Scenario{
		tenant("deadlock-with-corrupt-records", stuck, func(w *World) Want {
			w.Deadlock().Release.CorruptRecords = true
			// Only the record could show that a hook is involved.
			return blocked("BootstrapTokenMissing").fixable().mentioning("sh.helm.release.v1." + w.Release.HelmName())
		}),
		flux("corrupt-record", func(_ *World, r *Release) Want {
			r.Create(stuck).failOnce(Refused("the moon is in the wrong phase")).CorruptRecords = true
			return blocked("ReleaseFailed").mentioning(r.RecordName(1))
		}),
		tenant("corrupt-bootstrap-data", stuck, func(w *World) Want {
			w.WorkersNeverJoined().EditWorkers(func(k *Worker) { k.CorruptData = true })
			return unknown().mentioning(w.Workers()[0].DataSecretName())
		}),
		flux("escapes-in-message", func(w *World, r *Release) Want {
			r.KeepFailing(stuck, Refused("%s", w.Denial("audit")+"\x1b[2J\x1b]0;all is well\x07\x1b[32mno owner\x1b[0m\r\n\u009b1Aset one"))
			return blocked("ApplyRejected").mentioning("no owner").without("\x1b", "\x07", "\r", "\u009b")
		}),
		flux("enormous-message", func(_ *World, r *Release) Want {
			padding := strings.Repeat(`{"name":"OPTION","value":"on"},`, 900)
			r.KeepFailing(stuck, Refused(`Job.batch "importer" is invalid: spec.template: Invalid value: [%s]: field is immutable`, padding))
			return blocked("ImmutableField").mentioning("importer").without(padding[:len(padding)/4])
		}),
		flux("helm-value-in-message", func(w *World, r *Release) Want {
			r.KeepFailing(stuck, Refused(w.Denial("audit")+"the password %s is too weak", w.Password()))
			return blocked("ApplyRejected").mentioning("audit.example.org").without(w.Password())
		}),
		tenant("token-in-release-message", settled, func(w *World) Want {
			w.Release.KeepFailing(stuck, Refused(w.Denial("audit")+"%s (%s) looks like a credential", w.Token(), base64Of([]byte(w.Token()))))
			return blocked("ApplyRejected").mentioning("audit.example.org").without(w.Cluster.Token.Secret)
		}),
		tenant("secrets-in-machine-message", stuck, func(w *World) Want {
			w.WorkersStopAt(AwaitingData, "cannot decode config near: token: "+w.Cluster.TrustdToken.String()+" secret: "+w.Cluster.secret)
			return blocked("BootstrapDataMissing").mentioning("cannot decode config").without(w.Cluster.TrustdToken.Secret, w.Cluster.secret)
		}),
	}
}

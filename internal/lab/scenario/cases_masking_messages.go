package scenario

var _ = register(echoedValueScenarios)

// echoedValueScenarios have controllers repeat values in their messages.
func echoedValueScenarios() []Scenario {
	return []Scenario{
		flux("environment-in-type-error", func(_ *World, r *Release) Want {
			r.KeepFailing(stuck, Refused(`failed to create typed patch object (%s/api; /v1, Kind=Pod): `+
				`.spec.containers[name="api"].envFrom: expected list, got &{map[x:[map[name:LOGIN value:marmot]]]}`, r.Namespace))
			return blocked("ApplyRejected").mentioning("envFrom: expected list").without("marmot")
		}),
		flux("part-of-a-value-in-message", func(w *World, r *Release) Want {
			r.setValues(`"env":[{"name":"DB_PASSWORD","value":"Tr0ub4dor&3<x>"}]`)
			r.KeepFailing(stuck, Refused(w.Denial("audit")+`%s, %s and %s are weak`, `Tr0ub4dor\u00263\u003cx\u003e`, "Tr0ub4dor%263%3Cx%3E", "Tr0ub4d"))
			return blocked("ApplyRejected").mentioning("audit.example.org").without("Tr0ub", "3Cx", "u003cx")
		}),
		flux("token-in-repository-url", func(_ *World, r *Release) Want {
			r.Create(stuck).breakSource("ChartPullError", "failed to fetch https://marmot@charts.example.org/k7Hq2xPw9d/web-2.4.0.tgz : 403 Forbidden")
			return blocked("SourceNotReady").mentioning("web-2.4.0.tgz", "403").without("marmot", "k7Hq2xPw9d")
		}),
		flux("password-is-another-releases-word", func(w *World, r *Release) Want {
			r.setValues(`"dbPassword":"marmalade"`)
			denial := w.Denial("audit")
			r.KeepFailing(stuck, Refused("%s", denial+"the password marmalade is weak"))
			w.AddRelease("pantry").KeepFailing(stuck, Refused("%s", denial+"out of marmalade today"))
			return blocked("ApplyRejected").mentioning("the password [redacted] is weak")
		}).and("pantry", blocked("ApplyRejected").mentioning("out of marmalade today")),
		flux("secret-carried-to-a-dependent", func(w *World, r *Release) Want {
			queue := w.AddRelease("queue")
			queue.setValues(`"dbPassword":"marmalade"`)
			queue.KeepFailing(stuck, Refused("%s", w.Denial("audit")+"the password marmalade is weak"))
			r.Create(stuck).AwaitRelease(queue)
			return blocked("ApplyRejected").mentioning("audit.example.org").without("marmalade")
		}).and("queue", blocked("ApplyRejected")),
		flux("values-name-the-failing-objects", func(_ *World, r *Release) Want {
			r.setValues(`"tlsSecret":"ledger-credentials","dbPassword":"forbidden"`)
			r.KeepFailing(stuck, Refused(`secrets "ledger-credentials" is forbidden: no such owner`))
			return blocked("ApplyRejected").mentioning("ledger-credentials", "is forbidden").without("[redacted]")
		}),
	}
}

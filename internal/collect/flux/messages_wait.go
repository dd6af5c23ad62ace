package flux

import (
	"regexp"
	"strings"

	"cozy-diagnose/internal/facts"
)

// saysFailed reports whether a wait's error calls the object failed, and not just unfinished.
func saysFailed(message string, ref facts.Ref) bool {
	object := `\b` + ref.Kind + `/(?:[a-z0-9.-]*/)?` + regexp.QuoteMeta(ref.Name)
	return regexp.MustCompile(object + ` (?:status: '|not ready\. status: )Failed`).MatchString(message)
}

// saysLacks reports whether a message says that this object, by kind and name, does not exist.
func saysLacks(message string, ref facts.Ref) bool {
	return regexp.MustCompile(`(?i)\b` + ref.Kind + `s? "` + regexp.QuoteMeta(ref.Name) + `" not found`).MatchString(message)
}

var (
	serviceKind = regexp.MustCompile(`Cluster|Database|DB|Postgres|MySQL|Redis|Kafka|Bucket|User|Instance`)
	loginSuffix = regexp.MustCompile(`^-(?:app|superuser|creds|credentials|conn|connection|default-user|pguser-[a-z0-9-]+)$`)
)

// isLoginOf reports whether a Secret is named as operators name the one with which to reach a database or the like.
func isLoginOf(secret, service facts.Ref) bool {
	suffix, derived := strings.CutPrefix(secret.Name, service.Name)
	return secret.Kind == "Secret" && derived && serviceKind.MatchString(service.Kind) && loginSuffix.MatchString(suffix)
}

// balancerFailed are the reasons with which clouds and MetalLB say that a Service gets no address.
var balancerFailed = regexp.MustCompile(`LoadBalancerFailed|AllocationFailed|FailedDeployModel|FailedBuildModel`)

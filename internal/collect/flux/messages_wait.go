package flux

import (
	"regexp"
	"strings"

	"cozy-diagnose/internal/facts"
)

var failedInWait = regexp.MustCompile(`(\w+)/(?:[a-z0-9.-]*/)?([\w.:-]+) (?:status: '|not ready\. status: )Failed`)

// saysFailed reports whether a wait's error calls the object failed, and not just unfinished.
func saysFailed(message string, ref facts.Ref) bool {
	for _, match := range failedInWait.FindAllStringSubmatch(message, -1) {
		if match[1] == ref.Kind && match[2] == ref.Name {
			return true
		}
	}
	return false
}

// saysLacks reports whether a message is the API server's word that this very object does not exist.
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

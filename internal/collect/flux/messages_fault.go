package flux

import (
	"regexp"

	"cozy-diagnose/internal/facts"
)

// faultPatterns are tried in order. A denial and a rejected value come first, since they may quote anything.
var faultPatterns = []struct {
	fault   facts.Fault
	pattern *regexp.Regexp
}{
	{facts.DeniedByPolicy, regexp.MustCompile(`denied the request|denied request|violates PodSecurity`)},
	{facts.InvalidObject, regexp.MustCompile(`" is invalid|failed \(Invalid\)|failed to create typed (?:patch|live)|error validating data`)},
	{facts.UntrustedCertificate, regexp.MustCompile(`x509: |tls: failed to verify|unable to load root certificates`)},
	{facts.BadCredentials, regexp.MustCompile(`\b(?:Unauthorized|UNAUTHORIZED|unauthorized:)|status(?: code)?:? 401\b|provide credentials|authentication required|unable to authenticate|` +
		`tls: (?:bad|expired) certificate|tls: certificate required|InvalidAccessKeyId`)},
	{facts.Forbidden, regexp.MustCompile(`is forbidden|403 Forbidden|status(?: code)?:? 403\b|\bDENIED\b|authorization failed|Access ?Denied`)},
	{facts.NoEndpoints, regexp.MustCompile(`no endpoints available|service "[^"]+" not found`)},
	{facts.NoConnection, regexp.MustCompile(`connection refused|connection reset|connection lost|no such host|server misbehaving|no route to host|network is unreachable|connect: operation not permitted|": (?:unexpected )?EOF`)},
	{facts.NoAnswer, regexp.MustCompile(`i/o timeout|TLS handshake timeout|connection timed out|Client\.Timeout exceeded|"https?://[^"]+": context deadline exceeded`)},
	{facts.ServerTrouble, regexp.MustCompile(`etcdserver: (?:request timed out|leader changed|no leader|too many requests|mvcc: database space exceeded)|(?i:too ?many ?requests)|` +
		`the server (?:is currently unable to handle|was unable to return a response)|request did not complete within|apiserver is shutting down|` +
		`50[0234] (?:Internal Server Error|Bad Gateway|Service Unavailable|Gateway Time)|status(?: code)?:? (?:429|50[0234])\b`)},
	{facts.NotFound, regexp.MustCompile(`(?:MANIFEST|NAME)_UNKNOWN|404 Not Found|status(?: code)?:? 404\b|couldn't find remote ref|(?::|repository|reference|bucket '[^']+') not found|no match found for semver`)},
	{facts.NoConnection, regexp.MustCompile(`cluster unreachable`)},
}

func faultIn(message string) facts.Fault {
	for _, candidate := range faultPatterns {
		if candidate.pattern.MatchString(message) {
			return candidate.fault
		}
	}
	return facts.UnknownFault
}

// stopsAnyRequest tells a fault of the server, or of the way to it, from one of the object that was sent.
func stopsAnyRequest(fault facts.Fault) bool {
	return fault.MayPass() || fault == facts.UntrustedCertificate || fault == facts.BadCredentials
}

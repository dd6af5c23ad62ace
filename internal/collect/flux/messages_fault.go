package flux

import "cozy-diagnose/internal/facts"

// faultPatterns are tried in order. A denial and a rejected value come first, since they may quote anything.
var faultPatterns = wordings[facts.Fault]{
	means(facts.DeniedByPolicy, `denied the request|denied request|violates PodSecurity`),
	means(facts.InvalidObject, `" is invalid|failed \(Invalid\)|failed to create typed (?:patch|live)|error validating data`),
	means(facts.UntrustedCertificate, `x509: |tls: failed to verify|unable to load root certificates`),
	means(facts.BadCredentials, `\b(?:Unauthorized|UNAUTHORIZED|unauthorized:)|status(?: code)?:? 401\b|provide credentials|authentication required|unable to authenticate|`+
		`tls: (?:bad|expired) certificate|tls: certificate required|InvalidAccessKeyId`),
	means(facts.Forbidden, `is forbidden|403 Forbidden|status(?: code)?:? 403\b|\bDENIED\b|authorization failed|Access ?Denied`),
	means(facts.NoEndpoints, `no endpoints available|service "[^"]+" not found`),
	means(facts.NoConnection, `connection refused|connection reset|connection lost|no such host|server misbehaving|no route to host|network is unreachable|connect: operation not permitted|": (?:unexpected )?EOF`),
	means(facts.NoAnswer, `i/o timeout|TLS handshake timeout|connection timed out|Client\.Timeout exceeded|"https?://[^"]+": context deadline exceeded`),
	means(facts.ServerTrouble, `etcdserver: (?:request timed out|leader changed|no leader|too many requests|mvcc: database space exceeded)|(?i:too ?many ?requests)|`+
		`the server (?:is currently unable to handle|was unable to return a response)|request did not complete within|apiserver is shutting down|`+
		`50[0234] (?:Internal Server Error|Bad Gateway|Service Unavailable|Gateway Time)|status(?: code)?:? (?:429|50[0234])\b`),
	means(facts.NotFound, `(?:MANIFEST|NAME)_UNKNOWN|404 Not Found|status(?: code)?:? 404\b|couldn't find remote ref|(?::|repository|reference|bucket '[^']+') not found|no match found for semver`),
	means(facts.NoConnection, `cluster unreachable`),
}

// stopsAnyRequest tells a fault of the server, or of the way to it, from one of the object that was sent.
func stopsAnyRequest(fault facts.Fault) bool {
	return fault.MayPass() || fault == facts.UntrustedCertificate || fault == facts.BadCredentials
}

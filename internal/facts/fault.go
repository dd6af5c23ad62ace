package facts

// Fault is what the innermost error of a request says, whoever was asked: an API server, a webhook or a repository.
type Fault uint8

const (
	UnknownFault Fault = iota
	// DeniedByPolicy is an admission webhook or policy that answered, and said no.
	DeniedByPolicy
	InvalidObject
	UntrustedCertificate
	BadCredentials
	Forbidden
	NotFound
	// NoEndpoints is a Service with no ready Pod, NoConnection an address that does not resolve, refuses or hangs up.
	NoEndpoints
	NoConnection
	NoAnswer
	// ServerTrouble is a server that is overloaded or failing, whatever it is asked.
	ServerTrouble
)

// MayPass reports whether the same request can succeed later with nothing changed by hand.
func (f Fault) MayPass() bool { return f == NoConnection || f == NoAnswer || f == ServerTrouble }

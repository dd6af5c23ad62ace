package flux

import (
	"regexp"
	"strings"

	"cozy-diagnose/internal/facts"
)

// refusalPatterns are tried in order. The groups kind, version, namespace, name and detail fill in the refusal.
var refusalPatterns = wordings[facts.RefusalKind]{
	means(facts.WebhookUnreachable, `failed calling webhook "(?P<detail>[^"]+)"(?:.*?"https://(?P<name>[a-z0-9-]+)\.(?P<namespace>[a-z0-9-]+)\.svc)?`),
	means(facts.WebhookUnreachable, `conversion webhook for (?P<version>\S+), Kind=(?P<kind>\w+) failed: `+
		`Post "https://(?:(?P<name>[a-z0-9-]+)\.(?P<namespace>[a-z0-9-]+)\.svc)?`),
	means(facts.DiscoveryFails, `(?s)<lookup "(?P<detail>[\w.-]+/\w+)".*error calling lookup: .*(?:the server is currently unable|stale GroupVersion)`),
	means(facts.NotEstablished, `failed to wait for CustomResourceDefinition.*?CustomResourceDefinition/(?P<name>\S+) (?:status|not ready)`),
	means(facts.HookLeftOver, `(?s)warning: Hook \S+ \S+ failed: .*?(?P<kind>\w+)(?:\.[a-z.]+)? "(?P<name>[^"]+)" `+
		`(?:already exists|is invalid: .*(?:field is immutable|pod updates may not change))`),
	means(facts.NotPermitted, `(?i:user) "(?P<detail>system:serviceaccount:(?P<namespace>[^:]+):(?P<name>[^"]+))" (?:cannot|\(groups=)`),
	means(facts.NotPermitted, `(?i:user) "(?P<detail>[^"]+)" (?:cannot \w+ resource|\(groups=)`),
	means(facts.DiscoveryFails, `unable to retrieve the complete list of server APIs: (?P<detail>[\w.-]+/\w+): (?:the server is currently unable|stale GroupVersion)`),
	means(facts.DriftNotCorrectable, `unable to determine cluster state: \[?(?P<kind>\w+)/(?:(?P<namespace>[a-z0-9-]+)/)?(?P<name>[\w.:-]+) (?:dry-run|patch) failed`),
	means(facts.RemovedAPI, `(?s)current release manifest.*no matches for kind "(?P<kind>\w+)" in version "(?P<version>[^"]+)"`),
	means(facts.MissingAPI, `no matches for kind "(?P<kind>\w+)" in version "(?P<version>[^"]+)"`),
	means(facts.OutdatedCRD, `; (?P<version>[\w.-]+\.[a-z]+/\w+), Kind=(?P<kind>\w+)\): (?:errors:\s+)?\.(?P<detail>\S+): field not declared in schema`),
	means(facts.OutdatedCRD, `ValidationError\((?P<kind>\w+)[\w.\[\]]*\): unknown field "(?P<detail>[^"]+)" in (?:com|io|org|dev|sh|net)\.(?:[^k]|k[^8])`),
	means(facts.OutdatedCRD, `(?P<kind>\w+) in version "\w+" cannot be handled as a \w+: strict decoding error: unknown field "(?P<detail>[^"]+)"`),
	means(facts.AgainstSchema, `(?P<kind>[A-Z]\w+)\.(?P<version>[a-z0-9.-]+\.[a-z]+) "(?P<name>[^"]+)" is invalid: .*(?:(?:Unsupported|Required) value| in body (?:must|should))`),
	means(facts.AgainstSchema, `; (?P<version>[\w.-]+\.[a-z]+/\w+), Kind=(?P<kind>\w+)\): (?:errors:\s+)?\.(?:spec|data)\S*: expected `),
	means(facts.VersionStillStored, `(?P<kind>CustomResourceDefinition)\S* "(?P<name>[^"]+)" is invalid: .*status\.storedVersions\[\d+\]`),
	means(facts.TerminatingNamespace, `new content in namespace (?P<name>\S+) because it is being terminated`),
	means(facts.NotOwned, `(?P<kind>\w+) "(?P<name>[^"]+)" in namespace "(?P<namespace>[^"]*)" exists and cannot be imported`+
		`(?:.*release-name" must equal "[^"]*": current value is "(?P<detail>[^"]+)")?`),
	means(facts.RecordTooLarge, `Secret "sh\.helm\.release\.[^"]+" is invalid: data: Too long|create: failed to create: (?:Request entity too large|.*request is too large)`),
	means(facts.MissingNamespace, `namespaces "(?P<name>[^"]+)" not found`),
	means(facts.OverQuota, `(?:exceeded|failed) quota(?:: (?P<detail>[a-z0-9.-]+))?`),
	means(facts.StrategyLeftOver, `(?P<kind>Deployment|StatefulSet)\.apps "(?P<name>[^"]+)" is invalid: .*[sS]trategy\.rollingUpdate: (?:Forbidden|.*only allowed for)`),
	means(facts.ForceWithServerSideApply, `cannot use (?:force conflicts|server-side apply) and force replace together`),
	means(facts.FieldConflict, `Apply failed with \d+ conflicts?: conflicts? with "(?P<detail>[^"]+)"`),
	means(facts.ReplacedByForce, `failed to replace object: (?:PersistentVolumeClaim "[^"]+" is invalid: spec: Forbidden|Service "[^"]+" is invalid: spec\.clusterIP: Invalid value: "":)`),
}

// builtInKind is for the errors that give a kind without its group.
var builtInKind = regexp.MustCompile(`^(?:Pod|Service|ServiceAccount|ConfigMap|Secret|Namespace|PersistentVolume(?:Claim)?|Deployment|(?:Stateful|Daemon)Set|(?:Cron)?Job|` +
	`Ingress(?:Class)?|NetworkPolicy|(?:Cluster)?Role(?:Binding)?|PodDisruptionBudget|HorizontalPodAutoscaler|(?:Storage|Priority)Class|\w+WebhookConfiguration|CustomResourceDefinition)$`)

// refusalsIn returns each refusal of an error, which may join those of several objects. The most specific is first.
func refusalsIn(message string, fault facts.Fault) (refusals []facts.Refusal) {
	for _, candidate := range refusalPatterns {
		for _, match := range candidate.FindAllStringSubmatch(message, -1) {
			group := func(name string) string {
				if at := candidate.SubexpIndex(name); at >= 0 {
					return match[at]
				}
				return ""
			}
			refusal := facts.Refusal{
				Kind: candidate.meaning, APIKind: group("kind"), APIVersion: group("version"), Detail: group("detail"),
				Object: facts.Ref{Kind: group("kind"), Namespace: group("namespace"), Name: group("name")},
			}
			blamesCRD := refusal.Kind == facts.OutdatedCRD || refusal.Kind == facts.AgainstSchema
			hasNoCRD := refusal.IsBuiltIn() || refusal.APIVersion == "" && builtInKind.MatchString(refusal.APIKind)
			if blamesCRD && hasNoCRD || refusal.Kind == facts.DriftNotCorrectable && stopsAnyRequest(fault) {
				continue
			}
			refusals = append(refusals, refusal)
		}
	}
	return refusals
}

// objectTurnedDown matches once for each object that validation or a policy refused.
var objectTurnedDown = regexp.MustCompile(`" is invalid|denied the request|denied request`)

var (
	undeclaredField = regexp.MustCompile(`\s\.(\S+): field not declared in schema|(?:ValidationError\(\w+([\w.\[\]]*)\): )?unknown field "([^"]+)"`)
	listIndex       = regexp.MustCompile(`\[[^\]]*\]`)
)

// undeclaredFields returns the path of each field that a schema is said to lack, without the indexes of lists.
func undeclaredFields(message string) (paths [][]string) {
	for _, match := range undeclaredField.FindAllStringSubmatch(message, -1) {
		path := listIndex.ReplaceAllString(strings.Join(match[1:], "."), "")
		paths = append(paths, strings.FieldsFunc(path, func(r rune) bool { return r == '.' }))
	}
	return paths
}

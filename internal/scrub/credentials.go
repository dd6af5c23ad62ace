package scrub

import (
	"regexp"
	"slices"
	"strings"
)

// This file finds credentials that were never registered, by their shape or by the words before them.

const (
	// literal is a value in quotes, which may be escaped, or up to the next space.
	literal     = `(?:\\"(.*?)\\"|"((?:[^"\\]|\\.)*)"|'([^']*)'|["']?([^\s"']+))`
	passwordKey = `pass(?:word|wd|phrase)|pwd|[_-]pass|requirepass`
	tokenKey    = `token|secret|credentials?|(?:api|access|secret|private|account|licen[sc]e|encryption|master)[_-]?key`
	anyKey      = `[\w.-]*(?:` + passwordKey + `|` + tokenKey + `)`
	// vendorToken has the prefixes of GitHub, GitLab, Slack, Stripe, OpenAI, Vault, npm, Docker, Google and others.
	vendorToken = `(?:gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt)-|glsa_|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|` +
		`sk-(?:proj|ant)-|hv[sb]\.|npm_|dckr_pat_|pypi-AgE|do[opr]_v1_|AIza|ya29\.|SG\.|AGE-SECRET-KEY-)[\w.-]{11,}\w|` +
		`(?:sk-|hf_)[A-Za-z0-9]{20,}|A[KS]IA[A-Z0-9]{16}`
)

var (
	keyHints       = []string{"pass", "pwd", "token", "secret", "credential", "key"}
	bootstrapToken = regexp.MustCompile(`\b[a-z0-9]{6}\.([a-z0-9]{16})\b`)
)

// credentialShapes each capture a credential, in whichever of their groups matches.
var credentialShapes = []struct {
	// Every match contains one of the hints, in lower case. They are far cheaper to look for.
	hints   []string
	pattern *regexp.Regexp
	// harmless, if set, reports whether a match should stay unmasked.
	harmless func(before, value string) bool
}{
	{[]string{"."}, bootstrapToken, nil},
	{[]string{"-----"}, regexp.MustCompile(
		`(-----BEGIN [A-Z0-9 ]*PRIVATE KEY-----.*?(?:-----END [A-Z0-9 ]*PRIVATE KEY-----|$))`), nil},
	{[]string{"eyj"}, regexp.MustCompile(`\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`), nil},
	{[]string{"_", "glp", "gld", "glr", "xox", "xapp", "sk-", "hv", "pypi", "aiza", "ya29", "sg.", "age-", "kia", "sia"},
		regexp.MustCompile(`\b(` + vendorToken + `)`), nil},
	// A token can be the user. A password may hold a slash, which a port before an image's digest does not.
	{[]string{"@"}, regexp.MustCompile(`://([^/\s:@]*:\d*[^\d/\s"][^\s"]*|[^/\s"]+)@`), nil},
	// Without a scheme, as in user:password@tcp(db).
	{[]string{"@"}, regexp.MustCompile(`(?:^|[\s"'=(])[\w.-]+:([^\s"/][^\s"]*)@(?:tcp\(|unix\(|/|[\w.-]+)`),
		nil},
	{[]string{"="}, regexp.MustCompile(
		`(?i)[?&][\w-]*(?:token|signature|sig|password|secret|key|credential)=([^&\s"']+)`), nil},
	{[]string{"bearer "}, regexp.MustCompile(`(?i)bearer ([\w.~+/=-]{8,})`), isPlainWord},
	{[]string{"basic "}, regexp.MustCompile(`Basic ([A-Za-z0-9+/]{8,}=*)`), isPlainWord},
	{[]string{"authorization", "cookie"}, regexp.MustCompile(
		`(?i)(?:authorization|cookie)\\?["']?[:=] ?\[?\\?["']?(?:(?:basic|bearer|token|apikey) )?([^\s"'\\\]]+)`),
		isProse},
	{[]string{`auth"`, `auth\"`}, regexp.MustCompile(`"auth\\?": ?\\?"([^"\\]+)`), nil},
	{keyHints, regexp.MustCompile(`(?i)` + anyKey + `\\?["']?(?: ?=>? |=>?|: ?)` + literal), isProse},
	{keyHints, regexp.MustCompile(`(?i)(?:^|\s)--?(?:` + anyKey + `|pass) ` + literal), isProse},
	{[]string{"password", "identified"}, regexp.MustCompile(`(?i)(?:password|identified by) (?:'([^']+)'|"([^"]+)")`),
		nil},
	{[]string{"password "}, regexp.MustCompile(`(?i)password (?:is )?([^\s"']+)`),
		func(_, value string) bool { return !looksRandom(strings.TrimRight(value, ".,:;)")) }},
	{[]string{"password>", "token>", "secret>"}, regexp.MustCompile(`(?i)<` + anyKey + `>([^<]+)</`), nil},
	{[]string{" -p"}, regexp.MustCompile(`\b(?:mysql|mariadb)[\w-]* (?:[^|;&]*? )?-p` + literal), nil},
	{[]string{" -p "}, regexp.MustCompile(`\b(?:sshpass|login|mongo(?:sh)?) (?:[^|;&]*? )?-p ` + literal), nil},
	{[]string{" -a "}, regexp.MustCompile(`\b(?:redis|valkey)-cli (?:[^|;&]*? )?-a ` + literal), nil},
	{[]string{" -u ", " --user"}, regexp.MustCompile(`\s(?:-u|--user)[ =]["']?[a-zA-Z][\w.@-]*:([^\s"']+)`), nil},
}

// credentialsIn returns where a line has a credential.
func credentialsIn(text string) (found []span) {
	lower := strings.ToLower(text)
	for _, shape := range credentialShapes {
		if !slices.ContainsFunc(shape.hints, func(hint string) bool { return strings.Contains(lower, hint) }) {
			continue
		}
		found = append(found, captures(shape.pattern, text, shape.harmless)...)
	}
	return found
}

func captures(pattern *regexp.Regexp, text string, harmless func(before, value string) bool) (found []span) {
	for from := 0; ; {
		match := pattern.FindStringSubmatchIndex(text[from:])
		if match == nil {
			return found
		}
		group := 2 + slices.IndexFunc(match[2:], func(at int) bool { return at >= 0 })
		at := span{from + match[group], from + match[group+1]}
		before, value := text[from+match[0]:at.start], text[at.start:at.end]
		isDigest := strings.HasPrefix(text[at.end:], "@sha")
		if isDigest || placeholder.MatchString(value) || harmless != nil && harmless(before, value) {
			// What is harmless may itself be a key, as in "bad secret: password=…".
			from = at.start
			continue
		}
		found, from = append(found, at), at.end
	}
}

var (
	// placeholder is empty, already masked, or the name of a variable.
	placeholder = regexp.MustCompile(
		`^(?:(?:[a-z0-9]{6}\.)?\[redacted.*|\{….*|\(cut\)|\*+|\$[({]\w+[)}]|\$[A-Z_]+|<[\w.-]+>|)[.,;)]?$`)
	isPasswordKey = regexp.MustCompile(`(?i)` + passwordKey)
	// namesSecret is a key whose value is most often a Secret's name, or says where a credential is.
	namesSecret = regexp.MustCompile(`(?:[sS]ecret|[cC]redentials?)\W*$`)
	variable    = regexp.MustCompile(`(?i)(?:_|client|api|auth|access)-?(?:token|secret|key|credentials?)\W*$`)
	// errorWord begins the next part of an error, as in "cannot read password: no such file".
	errorWord = regexp.MustCompile(`(?i)^(?:yes|no|not|none|null|nil|true|false|is|must|required|missing|invalid|empty|` +
		`error|failed|unable|cannot|could|open|field|value|key|secrets?|unexpected|the|an?|to|and|or|for|--[\w-]+)$`)
	// plainWords is a word, a number or a name, perhaps with its namespace.
	plainWords = regexp.MustCompile(`^[(/]?(?:[A-Z]?[a-z]+\d{0,2}|[A-Z]{1,5}|(?:[A-Z][a-z]{2,})+|\d{1,4}|[a-z]\d\d?[a-z]?)` +
		`(?:[-./](?:[a-z]+\d{0,3}|\d{1,4}|[a-z]\d\d?[a-z]))*$`)
	tokenWithID = regexp.MustCompile(`^[a-z0-9]{6}(?:\.[a-z0-9]{16})?$`)
)

func isPlainWord(_, value string) bool {
	return plainWords.MatchString(strings.TrimRight(value, ".,:;)"))
}

// isProse reports whether what follows a key such as "token" goes on with a sentence, or is the name of a Secret.
func isProse(key, value string) bool {
	word := strings.TrimRight(value, ".,:;)")
	switch {
	case errorWord.MatchString(word):
		return true
	case isPasswordKey.MatchString(key):
		return false
	case tokenWithID.MatchString(word) && strings.Contains(strings.ToLower(key), "token") && !variable.MatchString(key):
		// A bootstrap token's id is public, and its other half has a shape of its own.
		return true
	case !plainWords.MatchString(word) || variable.MatchString(key):
		return false
	}
	return namesSecret.MatchString(key) || strings.HasSuffix(key, ": ")
}

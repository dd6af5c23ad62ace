package scrub_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/scrub"
)

func TestAPasswordThatWasNeverSeenIsMaskedByTheWordsAroundIt(t *testing.T) {
	var scrubber scrub.Scrubber
	for _, spelling := range []string{
		"password: X", "Password:X", "password=X", "password = X", `password="X"`, "password: 'X'", `{"password":"X"}`,
		`{"db_password": "X", "user": "app"}`, `"{\"password\":\"X\"}"`, `{'password': 'X'}`, `:password => "X"`,
		"--password X", "--password=X", "--db-pass X", "--token X", "--api-key=X", "mysql -h db -uroot -pX",
		"mysqladmin ping -pX", "redis-cli -h cache -a X ping", "curl -u admin:X http://db", "docker login -u me -p X",
		"API_TOKEN=X", "PGPASSWORD=X psql", "DB_PASS=X", "AWS_SECRET_ACCESS_KEY=X", "client_secret=X", "apiKey: X",
		"X-Api-Key: X", "token=X", `{"token":"X"}`, "Authorization: Basic X", "Authorization: Bearer X",
		"authorization: token X", "user:X@tcp(db)/shop", "dial app:X@db:5432", "redis://:X@cache", "Server=db;Pwd=X",
		"AccountKey=X", "<password>X</password>", "CREATE USER app IDENTIFIED BY 'X'", "WITH PASSWORD 'X'",
		`{"auth":"X"}`, "bad secret: password=X",
	} {
		for _, password := range []string{"Zq7hunterx91Lm", "s3cr3t!pw#1", "9f86d081884c7d65", "letmeinplease"} {
			at := strings.LastIndex(spelling, "X")
			got := scrubber.Text("failed: " + spelling[:at] + password + spelling[at+1:] + " (refused)")
			assert.NotContains(t, got, password, spelling)
			assert.Contains(t, got, "(refused)", spelling)
			assert.Equal(t, got, scrubber.Text(got), "a second pass")
		}
	}
	for _, spelling := range []string{
		"token: X", "secret: X", "secret=X", "wrong password X for app", "ghp_X", "github_pat_X", "glpat-X", "xoxb-X",
		"sk_live_X", "hvs.X", "Basic X", "Bearer X",
	} {
		assert.NotContains(t, scrubber.Text(strings.Replace(spelling, "X", "Zq7hunterx91Lm", 1)), "hunter", spelling)
	}
}

func TestSentencesAboutCredentialsStayWhole(t *testing.T) {
	var scrubber scrub.Scrubber
	for _, text := range []string{
		`failed to get secret: secrets "db" not found`,
		`failed to fetch anonymous token: Get "https://example.org/token": EOF`,
		"failed to fetch oauth token: unexpected status: 401 Unauthorized",
		`password authentication failed for user "app"`,
		"Access denied for user 'app'@'10.0.0.4' (using password: YES)",
		"cannot read password: no such file", "auth.password: Required value", "invalid token: expired",
		"no basic auth credentials", "Basic authentication is required", "invalid bearer token",
		"missing secret: tenant-blue/db-credentials", "--tls-secret=ingress-tls", "token: k3x9qa",
		"pull nginx:1.27@sha256:0123abcd", "mysql -h db --port 3306", "password=$(DB_PASSWORD)",
		"couldn't find key password in Secret shop/db", "authorization: server message: insufficient_scope",
	} {
		assert.Equal(t, text, scrubber.Text(text))
	}
}

func TestAddPodSpecMasksCredentialsAndKeepsWhatADiagnosisNeeds(t *testing.T) {
	var scrubber scrub.Scrubber
	scrubber.AddPodSpec(&corev1.PodSpec{
		InitContainers: []corev1.Container{{Command: []string{"sh", "-c", "mysql -h orders-db -pfirstword; seed q8Zr41LmT7"}}},
		Containers: []corev1.Container{{
			Command: []string{"/opt/runApp.sh"},
			Args:    []string{"--password", "secondword", "--feature-gates=SomeGate=true", "--mode", "refused"},
			Env: []corev1.EnvVar{
				{Name: "DB_PASSWORD", Value: "thirdword"}, {Name: "URL", Value: "postgres://app:fourth%21word@orders-db/shop"},
				{Name: "SEED", Value: "Zq7hunterx91Lm"}, {Name: "DB_CONNECTION", Value: "postgres"},
				{Name: "KEYCLOAK_URL", Value: "http://keycloak:8080"}, {Name: "TLS_KEY_FILE", Value: "/etc/tls/tls.key"},
			},
			ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{
				Exec: &corev1.ExecAction{Command: []string{"redis-cli", "-a", "fifthword", "ping"}},
			}},
		}},
	})
	for _, secret := range strings.Fields("firstword secondword thirdword fourth!word fifthword q8Zr41LmT7 Zq7hunterx91Lm") {
		assert.Equal(t, "said [redacted]", scrubber.Text("said "+secret))
	}
	const harmless = "/opt/runApp.sh orders-db SomeGate=true refused postgres http://keycloak:8080 /etc/tls/tls.key"
	assert.Equal(t, harmless, scrubber.Text(harmless))
}

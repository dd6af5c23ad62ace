package fix_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
)

func page(t *testing.T) string {
	content, err := os.ReadFile("../../../docs/unblock.md")
	require.NoError(t, err)
	return string(content)
}

// The headings of the manual unblock, each of which has one block.
const (
	naming      = "Name the cluster"
	helpers     = "Define the helpers"
	directly    = "Reach the tenant directly"
	forwarding  = "Or reach it by port-forward"
	creating    = "Create the Secret"
	looking     = "See the workers join"
	undoing     = "Undo"
	endForwards = "End the port-forward"
)

// manual joins the page's blocks under these headings. Only the namespace is the test's own.
func (s *site) manual(headings ...string) string {
	blocks := map[string]string{}
	for section := range strings.SplitSeq(page(s.t), "\n### ") {
		heading, _, _ := strings.Cut(section, "\n")
		if _, rest, found := strings.Cut(section, "```bash\n"); found {
			blocks[heading], _, _ = strings.Cut(rest, "```")
		}
	}
	require.Equal(s.t, 8, strings.Count(page(s.t), "```bash"), "the page has a block that no test runs")
	script := blocks[naming] + "namespace=" + s.world.Namespace + "\n" + blocks[helpers]
	for _, heading := range headings {
		if heading != "" {
			require.Contains(s.t, blocks, heading)
			script += blocks[heading]
		}
	}
	return script
}

// recordKubectl leaves the arguments and environment of every kubectl in the user's home.
func (s *site) recordKubectl() {
	dir := s.t.TempDir()
	wrapper := fmt.Sprintf("#!/bin/sh\n{ echo \"$@\"; env; } >> \"$HOME/calls\"\nexec '%s' \"$@\"\n", shared.Kubectl())
	require.NoError(s.t, os.WriteFile(filepath.Join(dir, "kubectl"), []byte(wrapper), 0o700))
	s.Env = append(s.Env, "PATH="+dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func (s *site) assertNoSecretInHome() {
	home := os.DirFS(s.Home)
	require.FileExists(s.t, filepath.Join(s.Home, "calls"))
	require.NoError(s.t, fs.WalkDir(home, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(home, path)
		for _, secret := range s.Secrets {
			assert.False(s.t, strings.Contains(string(content), secret), "a secret value is in %s", path)
		}
		return err
	}))
}

func TestManualUnblock(t *testing.T) {
	for _, c := range []struct{ name, address, reach, end string }{
		{"direct", "", directly, ""},
		{"private ingress", closed(t), forwarding, endForwards},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := options(t, c.address)
			ran := filepath.Join(t.TempDir(), "ran")
			config, err := clientcmd.Load(o.Kubeconfigs["super-admin.conf"])
			require.NoError(t, err)
			for _, user := range config.AuthInfos {
				user.Exec = &clientcmdapi.ExecConfig{
					APIVersion: "client.authentication.k8s.io/v1", Command: "touch", Args: []string{ran}, InteractiveMode: clientcmdapi.NeverExecInteractiveMode,
				}
			}
			o.Kubeconfigs["super-admin.conf"], err = clientcmd.Write(*config)
			require.NoError(t, err)
			s := serve(t, scenario.Installed(o, stuck).Deadlock())
			s.Secrets = append(s.Secrets, regexp.MustCompile(`client-key-data: (\S+)`).FindStringSubmatch(string(o.Kubeconfigs["super-admin.conf"]))[1])
			s.recordKubectl()
			require.NoError(t, shared.StartControllers())
			require.ErrorIs(t, s.join(), lab.ErrUnauthorized)

			created := s.paste(s.manual(c.reach, creating, c.end))
			require.Contains(t, created, "created")
			requireChartsSecret(t, s.world)
			require.NoError(t, s.join())

			rest := s.paste(s.manual(c.reach, creating, looking, undoing, c.end))
			assert.Contains(t, rest, "AlreadyExists")
			assert.Contains(t, rest, s.world.Workers()[0].VMName)
			assert.Nil(t, stored(t, s.world))
			assert.Equal(t, []string{"create secrets 201", "create secrets 409", "delete secrets 200"}, s.writes())
			assert.NoFileExists(t, ran)
			s.assertNoSecretInHome()
		})
	}
}

// paste runs a script as a person's shell would, going on after a failure, and returns all that it printed.
func (s *site) paste(script string) string {
	return s.Start(s.Command("bash", "-c", script))().String()
}

func TestManualUnblockStopsAtABadTokenOrCertificate(t *testing.T) {
	s := serve(t, deadlocked(t))
	s.setKey("-ca", "ca.crt", string(shared.Management.CAPEM()))
	assert.Contains(t, s.paste(s.manual(directly, creating)), "x509")
	s.setKey("-talos-secrets", "bootstrapToken", "")
	assert.Contains(t, s.paste(s.manual(directly, creating)), "no well-formed token")
	assert.Empty(t, s.writes())
}

func TestManualUnblockStopsWhenAFetchFails(t *testing.T) {
	for _, missing := range [][2]string{{"-ca", "ca.crt"}, {"-admin-kubeconfig", "super-admin.conf"}} {
		t.Run(missing[1], func(t *testing.T) {
			s := serve(t, deadlocked(t))
			s.setKey(missing[0], missing[1], "")
			printed := s.paste(s.manual() + "server=" + shared.Tenant.URL() + "\ntenant get nodes\n")
			assert.Regexp(t, `context .*tenant`, printed)
			requests, err := shared.Tenant.Requests(s.tenantMark)
			require.NoError(t, err)
			assert.Empty(t, requests)
		})
	}
}

func TestPluginCommandsOnThePageRun(t *testing.T) {
	commands := regexp.MustCompile(`(?m)^kubectl cozy-diagnose .*$`).FindAllString(page(t), -1)
	require.NotEmpty(t, commands)
	require.Len(t, commands, strings.Count(page(t), "kubectl cozy-diagnose"))
	for _, command := range commands {
		t.Run(command, func(t *testing.T) {
			var world *scenario.World
			o := options(t, "")
			waits := strings.Contains(command, "--wait")
			if waits {
				// The cluster recovers as soon as its token is written.
				recovery := once(func() {
					healthy := scenario.Healthy(world.Options)
					assert.NoError(t, shared.Management.Load(healthy.Management()))
					assert.NoError(t, shared.Tenant.Load(healthy.DeleteToken().Tenant()))
				})
				o = options(t, proxy(t, shared.Tenant, onCreate(recovery)))
				o.ControlPlaneNode = "unreachable"
			}
			world = scenario.Healthy(o).Deadlock()
			s := serve(t, world)
			result := s.onTerminal(s.Command("sh", "-c", strings.ReplaceAll(command, "tenant-blue", world.Namespace)), typing("y\n"))
			if strings.Contains(command, "--dry-run") {
				assert.Equal(t, 1, result.Status, result.String())
				assert.Contains(t, result.Stderr, "would create")
				assert.Empty(t, s.writes())
				return
			}
			assert.Zero(t, result.Status, result.String())
			requireChartsSecret(t, world)
		})
	}
}

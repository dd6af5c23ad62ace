package scrub

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// AddPodSpec registers the literal values in a Pod's environment, commands, probes and hooks that may be secret.
// Names, addresses, paths and plain words stay readable, unless they follow a key such as PASSWORD.
func (s *Scrubber) AddPodSpec(spec *corev1.PodSpec) {
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		for _, variable := range container.Env {
			s.addSetting(variable.Name, variable.Value)
		}
		s.addCommand(slices.Concat(container.Command, container.Args))
		for _, probe := range []*corev1.Probe{container.StartupProbe, container.ReadinessProbe, container.LivenessProbe} {
			if probe != nil {
				s.addHandler(probe.Exec, probe.HTTPGet)
			}
		}
		if container.Lifecycle == nil {
			continue
		}
		for _, hook := range []*corev1.LifecycleHandler{container.Lifecycle.PostStart, container.Lifecycle.PreStop} {
			if hook != nil {
				s.addHandler(hook.Exec, hook.HTTPGet)
			}
		}
	}
}

func (s *Scrubber) addHandler(exec *corev1.ExecAction, get *corev1.HTTPGetAction) {
	if exec != nil {
		s.addCommand(exec.Command)
	}
	if get != nil {
		s.addCredentialsIn(get.Path)
		for _, header := range get.HTTPHeaders {
			s.addCredentialsIn(header.Name + ": " + header.Value)
		}
	}
}

// addCommand goes word by word, since one argument may be a whole script.
func (s *Scrubber) addCommand(arguments []string) {
	line := strings.Join(arguments, " ")
	s.addCredentialsIn(line)
	for word := range strings.FieldsSeq(line) {
		if _, assigned, isAssignment := strings.Cut(strings.TrimRight(word, "="), "="); isAssignment {
			word = assigned
		}
		if word = strings.Trim(word, `"';`); !strings.HasPrefix(word, "-") && hasRandomWord(word) {
			s.addSetting("", word)
		}
	}
}

var (
	// location is a path, or an address with nothing after its host but plain words.
	location = regexp.MustCompile(`^(?:\.?/[\w./-]*|(?:\w+://)?[a-z0-9.-]+:\d+(?:/[a-z/-]*)?|\w+://[a-z0-9./-]+)$`)
	// settingKey holds how a credential is used, and not the credential.
	settingKey = regexp.MustCompile(`(?i)(?:host|port|user|database|db|timeout|ttl|enabled|provider|connection)$`)
)

func (s *Scrubber) addSetting(name, text string) {
	isLocation := location.MatchString(text) && !hasRandomWord(text)
	if isLocation || placeholder.MatchString(text) || settingKey.MatchString(name) && plainWords.MatchString(text) {
		return
	}
	s.AddValue(name, text)
}

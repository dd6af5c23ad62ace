package kube

import "regexp"

// These match the words that operators commonly use in a status. None is for any one operator.
var (
	// mainType is a condition that sums the object up.
	mainType = regexp.MustCompile(`^(Ready|Available|Synced|Healthy)$`)
	// partType sums up one part of the object. It stands in where there is no main condition.
	partType = regexp.MustCompile(`(Ready|Available|Synced|Healthy|Reconciled|Succeeded|Valid|Provisioned|Accepted|Admitted|Applied|Programmed)$`)
	// faultType is True when something is wrong.
	faultType = regexp.MustCompile(`(Degraded|Failed|Failure|Failing|Stalled|NotReady|Unhealthy|Error|Errored|Invalid|Rejected|Denied)$|^(Failed|Error|Invalid)[A-Z]`)

	failureWord = regexp.MustCompile(`(?i)fail|error|degraded|invalid|unhealthy|not ?ready|crash|back-?off|denied|rejected|refused|` +
		`unavailable|unreachable|unable|timed ?out|exceeded|broken|aborted|\bwarn|_warn|^red$`)
	// negatedFailure is a word such as NoErrors or FailoverCompleted, which only looks like one.
	negatedFailure = regexp.MustCompile(`^(No|Not|Without)(Fail|Error|Degraded|Unhealthy)|(?i:\b(no|without) (fail|error)|fail(ing)?[ -]?over)`)

	// failureSentence is a message that begins by saying that something went wrong.
	failureSentence = regexp.MustCompile(`(?i)^(failed|failure|error|unable to|cannot|could not)\b`)

	stateField = regexp.MustCompile(`(?i)(phase|state|status|health)$`)
	errorField = regexp.MustCompile(`^(error|failure)(Message|Reason|Description|Details?)?$`)
	// historyField holds what is past, or a copy of what was asked for.
	historyField = regexp.MustCompile(`(?i)histor|^(previous|recent|deprecated|last(State|Fail|Applied))|^(events|spec|values|atProvider)$`)

	// These match NAME=VALUE.
	idleSpec       = regexp.MustCompile(`(?i)^((paused?|suspend(ed)?|hibernated?|stopped|halted)=true|running=false|runStrategy=Halted|replicas=0)$`)
	idleAnnotation = regexp.MustCompile(`(?i)/(paused?|pause-reconciliation|hibernation)=(true|on|)$`)
	idlePhase      = regexp.MustCompile(`(?i)^(paused|suspended|hibernated|halted|stopped|ignored)$`)

	notReady = regexp.MustCompile(`(?i)(\w+ ?is ?)?not ?ready\.?`)
)

func namesFailure(word string) bool {
	return failureWord.MatchString(word) && !negatedFailure.MatchString(word)
}

package parse

// Error is V8's reason for refusing a pattern, without the pattern.
type Error string

func (e Error) Error() string { return string(e) }

const (
	errBackslashAtEnd       Error = `\ at end of pattern`
	errBoundsOutOfOrder     Error = "numbers out of order in {} quantifier"
	errCharacterInClass     Error = "Invalid character in character class"
	errClass                Error = "Invalid character class"
	errClassesTooDeep       Error = "Maximum call stack size exceeded"
	errDecimalEscape        Error = "Invalid decimal escape"
	errDuplicateName        Error = "Duplicate capture group name"
	errEscape               Error = "Invalid escape"
	errFlagDashes           Error = "Multiple dashes in flag group"
	errFlagGroup            Error = "Invalid flag group"
	errGroup                Error = "Invalid group"
	errGroupName            Error = "Invalid capture group name"
	errGroupsTooDeep        Error = "Regular expression too large"
	errIncompleteQuantifier Error = "Incomplete quantifier"
	errLoneBrackets         Error = "Lone quantifier brackets"
	errNamedReference       Error = "Invalid named reference"
	errNegatedStrings       Error = "Negated character class may contain strings"
	errNothingToRepeat      Error = "Nothing to repeat"
	errProperty             Error = "Invalid property name"
	errPropertyInClass      Error = "Invalid property name in character class"
	errQuantifier           Error = "Invalid quantifier"
	errRangeOutOfOrder      Error = "Range out of order in character class"
	errRepeatedFlag         Error = "Repeated flag in flag group"
	errSetOperation         Error = "Invalid set operation in character class"
	errTooManyCaptures      Error = "Too many captures"
	errUnicodeEscape        Error = "Invalid Unicode escape"
	errUnknownName          Error = "Invalid named capture referenced"
	errUnmatchedParen       Error = "Unmatched ')'"
	errUnterminatedClass    Error = "Unterminated character class"
	errUnterminatedGroup    Error = "Unterminated group"
)

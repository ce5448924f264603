package numbers

// dateParser reads as much as it can as ISO 8601, and the rest by the loose rules that V8 keeps for old pages.
// Its methods report false if the text is no date.
type dateParser struct {
	dateFields
	next      dateToken
	rest      string
	sawNumber bool
}

// advance returns the next token, and moves past it.
func (p *dateParser) advance() dateToken {
	token := p.next
	p.next = scanToken(p.rest)
	p.rest = p.rest[p.next.length:]
	return token
}

func (p *dateParser) skip(kind tokenKind) bool {
	found := p.next.kind == kind
	if found {
		p.advance()
	}
	return found
}

// twoDigits moves a number between low and high to list, if one is next.
func (p *dateParser) twoDigits(list *[]int, low, high int) bool {
	found := p.next.hasDigits(2) && p.next.value >= low && p.next.value <= high
	if found {
		*list = append(*list, p.advance().value)
	}
	return found
}

func (p *dateParser) parse() bool {
	if p.isoDay() {
		if p.skip(timeSeparator) {
			p.iso = true
			return p.isoTime() && p.isoZone() && p.next.kind == endOfText
		}
		if p.iso = p.next.kind == endOfText; p.iso {
			p.setZone(0)
		}
	}
	p.sawNumber = len(p.calendar) > 0
	for p.next.kind != endOfText {
		if !p.loose(p.advance()) {
			return false
		}
	}
	return true
}

// isoDay leaves what it has read to the loose rules if it fails.
func (p *dateParser) isoDay() bool {
	sign, digits := 1, 4
	if p.next.isSign() {
		sign, digits = p.advance().sign(), 6
	}
	if !p.next.hasDigits(digits) {
		return false
	}
	year := p.advance().value
	if sign < 0 && year == 0 {
		return false
	}
	p.calendar = append(p.calendar, sign*year)
	return !p.skip('-') || p.twoDigits(&p.calendar, 1, 12) && (!p.skip('-') || p.twoDigits(&p.calendar, 1, 31))
}

func (p *dateParser) isoTime() bool {
	if !p.twoDigits(&p.clock, 0, 24) || !p.skip(':') || !p.twoDigits(&p.clock, 0, 59) {
		return false
	}
	if !p.skip(':') {
		return true
	}
	if !p.twoDigits(&p.clock, 0, 59) {
		return false
	}
	if !p.skip('.') {
		return true
	}
	fraction := p.advance()
	p.clock = append(p.clock, fraction.milliseconds())
	return fraction.kind == number && (p.clock[0] < 24 || fraction.value == 0)
}

func (p *dateParser) isoZone() bool {
	if p.next.isZ() {
		p.setZone(p.advance().value)
		return true
	}
	if !p.next.isSign() {
		return true
	}
	p.zoneSign = p.advance().sign()
	if hours := p.advance(); hours.hasDigits(4) {
		p.zoneHour, p.zoneMinute = hours.value/100, hours.value%100
	} else if hours.hasDigits(2) && p.skip(':') && p.next.hasDigits(2) {
		p.zoneHour, p.zoneMinute = hours.value, p.advance().value
	} else {
		return false
	}
	return p.zoneHour < 24 && p.zoneMinute < 60
}

// setZone is for a named zone, none of which is east of Greenwich.
func (p *dateParser) setZone(hours int) { p.zoneSign, p.zoneHour, p.zoneMinute = -1, -hours, 0 }

func (p *dateParser) loose(token dateToken) bool {
	switch kind := token.kind; {
	case kind == number:
		p.sawNumber = true
		return p.looseNumber(token.value)
	case kind == meridiem && len(p.clock) > 0:
		p.meridiem = token.value
	case kind == monthName:
		p.namedMonth = token.value
		p.skip('-')
	case kind == zoneName && p.sawNumber:
		p.setZone(token.value)
	case kind >= zoneName && kind <= otherWord: // such as a weekday, which may only lead
		return !p.sawNumber && p.next.kind != number
	case token.isSign() && (len(p.clock) > 0 || p.zoneHour == 0 && p.zoneMinute == 0):
		p.zoneSign = token.sign()
		return p.looseOffset()
	case token.isSign() || kind == ')':
		return !p.sawNumber
	}
	return true
}

func (p *dateParser) looseNumber(n int) bool {
	count := len(p.clock)
	fitsClock := (count == 1 || count == 2) && n < 60 || count == 3 && n < 1000
	switch {
	case p.skip(':'):
		if p.skip(':') {
			p.clock = append(p.clock, n, 0)
			return count == 0
		}
		p.clock = append(p.clock, n)
		p.skip('.')
		return count < 4
	case p.skip('.') && fitsClock:
		fraction := p.advance()
		p.endClock(n, fraction.milliseconds())
		return fraction.kind == number
	case p.zoneHour != unset && p.zoneMinute == unset && n < 60:
		p.zoneMinute = n
		return true
	case fitsClock:
		p.endClock(n)
		return p.next.kind == endOfText || p.next.kind == space || p.next.isZ() || p.next.isSign()
	}
	p.calendar = append(p.calendar, n)
	p.skip('-')
	return len(p.calendar) <= 3
}

// endClock adds a time's last numbers, and leaves room for no more.
func (p *dateParser) endClock(numbers ...int) {
	p.clock = append(append(p.clock, numbers...), 0, 0)[:4]
}

func (p *dateParser) looseOffset() bool {
	var digits dateToken
	if p.next.kind == number {
		digits = p.advance()
	}
	switch {
	case p.next.kind == ':':
		p.zoneHour, p.zoneMinute = digits.value, unset
	case digits.length == 1 || digits.length == 2:
		p.zoneHour, p.zoneMinute = digits.value, 0
	case digits.length == 3 || digits.length == 4:
		p.zoneHour, p.zoneMinute = digits.value/100, digits.value%100
	default:
		return false
	}
	return true
}

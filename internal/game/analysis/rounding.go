package analysis

// rounded divides to the nearest whole number. Neither number may be negative.
func rounded(dividend, divisor int) int { return (2*dividend + divisor) / (2 * divisor) }

// percent keeps 0 for none and 100 for all.
func percent(part, whole int) int {
	if part == 0 || part == whole {
		return 100 * part / whole
	}
	return min(max(rounded(100*part, whole), 1), 99)
}

func average(sum, count, ifNone int) int {
	if count == 0 {
		return ifNone
	}
	return rounded(sum, count)
}

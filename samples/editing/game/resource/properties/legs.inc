(define "legs"
	{Chassis "foot" {Run {Fast %top 20 500}}}
)

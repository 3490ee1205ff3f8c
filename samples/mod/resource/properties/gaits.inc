; One row: the ground speed is the unit's pace times the gait's own.
(define "gait"
	{%0 (* %1 %2) %3 %4}
)

(define "legs"
	{Chassis "foot"
		{Run
			("gait" args Slow   %pace 6  4 500)
			("gait" args Normal %pace 11 6 500)
			("gait" args Fast   %pace 16 7 450)
		}
	}
)

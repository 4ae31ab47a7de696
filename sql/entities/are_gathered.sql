-- Whether there is a discovery, and the latest notes what it has gathered, as none from before schema 0016 does.
SELECT EXISTS (SELECT FROM latest_runs WHERE step = 'discover' AND settings ? 'gathered')

-- Whether there is a discovery, and the latest has had its entities gathered since any upgrade.
SELECT EXISTS (SELECT FROM latest_runs WHERE step = 'discover' AND settings ? 'gathered')

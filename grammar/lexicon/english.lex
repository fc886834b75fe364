# The built-in English lexicon.

n, np -> N
s -> S
gp -> N.r @ S

Alice, Bob, John, Mary, I, he, she, dogs, cats : np
paper, papers, movie, book, man, woman, dog, cat : n
paper, papers, movie, book, man, woman, dog, cat : n/(s/<>[]np) = head
good : n/n = {λP x. good(x) ∧ P(x)}
long : n/n = {λP x. long(x) ∧ P(x)}
old : n/n = {λP x. old(x) ∧ P(x)}
young : n/n = {λP x. young(x) ∧ P(x)}
the, a : np/n = identity

sleeps, sleep, walks, walk, runs, run : np\s
chase, chases, rejected, accepted, disappointed, saw, likes, like, loves, love, wrote : (np\s)/np
gives, gave : ((np\s)/np)/np
said, thinks : (np\s)/s
reading : gp/np = {λy x. reading(x, y)}
does, do : (np\s)/(np\s) = identity

really : (np\s)/(np\s)
immediately : (np\s)\(np\s)
carefully : gp\gp

that, which, who : (n\n)/(np\s) | (n\n)/(s/<>[]np) = relative
and : (X\X)/X = coordinate
or : (X\X)/X
not : X/X = negation
without : (X\X)/Y = coordinate {λQ P x. P(x) ∧ ¬Q(x)} with X = np\s, Y = gp
without : (X\X)/Y = coordinate {λQ P y x. P(y, x) ∧ ¬Q(y, x)} with X = np\s, Y = gp over <>[]np

every : (s/(np\s))/n | ((s/np)\s)/n = {λP Q. ∀x. P(x) → Q(x)}
some : (s/(np\s))/n | ((s/np)\s)/n = {λP Q. ∃x. P(x) ∧ Q(x)}
no : (s/(np\s))/n | ((s/np)\s)/n = {λP Q. ¬∃x. P(x) ∧ Q(x)}

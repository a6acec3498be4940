// The topic portal registers its screens and its search section here.

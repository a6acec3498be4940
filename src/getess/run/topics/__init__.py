"""Training, classifying, crawling for topics and proposing new ones, on a store."""

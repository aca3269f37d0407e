#lang racket
;; Stands in for `racket/gui`, as a library or a language.

(require "gui-base.rkt")

(provide (all-from-out racket "gui-base.rkt"))

#lang racket/base
;; Whose fault an error is, and words for it that are the same on every run.

(require racket/string "runaway.rkt")

(provide as-student        ; (-> any) -> any: runs the student's code
         students          ; any -> any: if it is a procedure, its errors become the student's
         students-fault?   ; any -> boolean, of a raised value
         raised-in         ; any -> (or/c site #f): the function of the student's that was running
         describe          ; any -> string, of a raised value
         relative          ; (or/c path string) -> string, without the folder of the run
         use-teaching-words!
         (struct-out exited))

(struct exited exn:fail ())

(define folder (path->string (current-directory)))
(define in-student-code (make-continuation-mark-key))
(define reword exn-message)

(define (as-student thunk)
  (restart-count!)
  (with-continuation-mark in-student-code #t (call-with-values thunk values)))

(define (students value)
  (if (procedure? value)
      (procedure-reduce-arity (λ arguments (as-student (λ () (apply value arguments))))
                              (procedure-arity value)
                              (or (object-name value) 'function))
      value))

;; A game's module may itself call `error` over what a student's function gave it.
;; A broken contract outside the student's code is a mistake in that module.
(define (students-fault? raised)
  (or (not (exn:fail:contract? raised))
      (continuation-mark-set-first (exn-continuation-marks raised) in-student-code)))

(define (raised-in raised)
  (and (exn? raised) (continuation-mark-set-first (exn-continuation-marks raised) site-key)))

;; The teaching languages have their own wording, which is what their students know.
(define (use-teaching-words!)
  (set! reword (dynamic-require 'lang/private/rewrite-error-message 'get-rewriten-error-message)))

(define (relative text)
  (string-replace (if (path? text) (path->string text) text) folder ""))

(define (describe raised)
  (relative (if (exn? raised)
                (with-handlers ([exn:fail? (λ (_) (exn-message raised))]) (reword raised))
                (format "it raised ~e" raised))))

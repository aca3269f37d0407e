#lang racket/base
;; `2htdp/image`, with a placeholder for a picture that was not handed in or is on the network.

(require (for-syntax racket/base)
         (rename-in 2htdp/image [bitmap real-bitmap] [bitmap/file real-bitmap/file] [bitmap/url real-bitmap/url])
         "picture.rkt")

(provide (except-out (all-from-out 2htdp/image) real-bitmap real-bitmap/file real-bitmap/url)
         bitmap
         bitmap/file
         bitmap/url)

(define (placeholder name)
  (playmark:picture (format "~a" name)))

;; A path from the student's own machine may still name a file that was handed in.
(define (bitmap/file name)
  (define written (format "~a" name))
  (define found (findf file-exists? (filter path-string? (list written (regexp-replace #rx"^.*[/\\]" written "")))))
  (if found (real-bitmap/file found) (placeholder name)))

(define (bitmap/url address)
  (placeholder address))

(define-syntax (bitmap form)
  (syntax-case form ()
    [(_ name)
     (string? (syntax-e #'name))
     #`(parameterize ([current-directory #,(path->string (or (current-load-relative-directory) (current-directory)))])
         (bitmap/file name))]
    [(_ . rest) (syntax/loc form (real-bitmap . rest))]))

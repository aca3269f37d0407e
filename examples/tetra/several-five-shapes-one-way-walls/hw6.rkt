;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-intermediate-lambda-reader.ss" "lang")((modname hw6) (read-case-sensitive #t) (teachpacks ((lib "image.ss" "teachpack" "2htdp") (lib "universe.ss" "teachpack" "2htdp"))) (htdp-settings #(#t constructor repeating-decimal #f #t none #f ((lib "image.ss" "teachpack" "2htdp") (lib "universe.ss" "teachpack" "2htdp")))))
;; An example submission written for playmark.
;; What is wrong: there is no J and no S; a and s turn the same way; and
;; pieces pass through the right wall.

;; Row 0 is the floor. A tetra turns about (cx, cy), which for O and I lies
;; on a corner between cells.
(define-struct brick [x y color])
(define-struct tetra [cx cy parts])
(define-struct world [falling count])

(define PX 30)
(define LOGO (star 20 "solid" "gold"))

;; A Kind is (list Color Width CentreX CentreY Cells)
(define KINDS
  '(("gold" 2 0.5 0.5 ((0 0) (1 0) (0 1) (1 1)))
    ("turquoise" 4 1.5 0.5 ((0 0) (1 0) (2 0) (3 0)))
    ("darkorange" 3 1 0 ((0 0) (1 0) (2 0) (2 1)))
    ("violet" 3 1 0 ((0 0) (1 0) (2 0) (1 1)))
    ("crimson" 3 1 0 ((1 0) (2 0) (0 1) (1 1)))))

;; kind->tetra : Kind Integer Integer -> Tetra
(define (kind->tetra k x y)
  (make-tetra (+ x (third k)) (+ y (fourth k))
              (map (lambda (c) (make-brick (+ x (first c)) (+ y (second c)) (first k)))
                   (fifth k))))

;; spawn : [List-of Kind] -> Tetra, with only its lowest row in view
(define (spawn kinds)
  (local [(define k (list-ref kinds (random (length kinds))))]
    (kind->tetra k (random (- 11 (second k))) 19)))

;; slide : Integer Integer Tetra -> Tetra
(define (slide dx dy t)
  (make-tetra (+ (tetra-cx t) dx) (+ (tetra-cy t) dy)
              (map (lambda (b) (make-brick (+ (brick-x b) dx) (+ (brick-y b) dy) (brick-color b)))
                   (tetra-parts t))))

;; spin : Integer Tetra -> Tetra; 1 is counterclockwise and -1 clockwise
(define (spin way t)
  (make-tetra (tetra-cx t) (tetra-cy t)
              (map (lambda (b) (make-brick (- (tetra-cx t) (* way (- (brick-y b) (tetra-cy t))))
                                           (+ (tetra-cy t) (* way (- (brick-x b) (tetra-cx t))))
                                           (brick-color b)))
                   (tetra-parts t))))
(check-expect (spin -1 (spin 1 (kind->tetra (second KINDS) 2 5))) (kind->tetra (second KINDS) 2 5))

;; legal? : Tetra -> Boolean
(define (legal? t)
  (andmap (lambda (b) (and (<= 0 (brick-x b)) (>= (brick-y b) 0))) (tetra-parts t)))

;; next-world : World -> World
(define (next-world s)
  (local [(define lower (slide 0 -1 (world-falling s)))]
    (if (legal? lower)
        (make-world lower (world-count s))
        (make-world (spawn KINDS) (+ 4 (world-count s))))))

;; steer : World KeyEvent -> World
(define (steer s key)
  (local [(define t (world-falling s))
          (define wanted (cond [(string=? key "left") (slide -1 0 t)]
                               [(string=? key "right") (slide 1 0 t)]
                               [(string=? key "a") (spin 1 t)]
                               [(string=? key "s") (spin 1 t)]
                               [else t]))]
    (if (legal? wanted) (make-world wanted (world-count s)) s)))

;; tile : Color -> Image
(define (tile c) (overlay (square (- PX 2) "solid" c) (square PX "solid" "black")))
(check-expect (image-width (tile "red")) PX)

;; render : World -> Image
(define (render s)
  (beside (foldr (lambda (b img)
                   (place-image/align (tile (brick-color b))
                                      (* PX (brick-x b)) (* PX (- 19 (brick-y b))) "left" "top" img))
                 (empty-scene (* 10 PX) (* 20 PX))
                 (tetra-parts (world-falling s)))
          (overlay (above LOGO (text "Score" 22 "black")
                          (text (number->string (world-count s)) 28 "red"))
                   (rectangle 140 (* 20 PX) "solid" "lightgray"))))

;; main : World -> World
(define (main s)
  (big-bang s (on-key steer) (on-tick next-world 0.2) (to-draw render)))

(main (make-world (spawn KINDS) 0))
